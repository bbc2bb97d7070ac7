import { useErrorBoundary } from "preact/hooks";
import { messageOf } from "../engine/client";
import { DropTarget } from "../panes/DropTarget";
import { FixDialog } from "../panes/FixDialog";
import { Gauges } from "../panes/Gauges";
import { InputPane } from "../panes/InputPane";
import { OutputPane } from "../panes/OutputPane";
import { Problems } from "../panes/Problems";
import { Toast } from "../panes/Toast";
import type { Linking } from "../state/linking";
import type { Playground } from "../state/playground";
import type { Saving } from "../state/saving";
import { Split } from "../ui/Split";
import { Sidebar } from "./Sidebar";
import { Toolbar } from "./Toolbar";
import "../panes/layout.css";
import "../ui/overlays.css";
import "../panes/results.css";
import "./playground.css";
import "./sidebar.css";
import "./share.css";
import "./narrow.css";

export function App({ playground, saving, linking }: { playground: Playground; saving: Saving; linking: Linking }) {
  const [error, redraw] = useErrorBoundary();
  if (error) {
    return (
      <div class="empty" role="alert">
        <h2>The page could not be drawn</h2>
        <p>{messageOf(error)} Your text is kept.</p>
        <button type="button" class="button" onClick={redraw}>
          Try again
        </button>
      </div>
    );
  }
  return (
    <DropTarget playground={playground}>
      <Toolbar playground={playground} saving={saving} linking={linking} />
      <main class="panes">
        <Sidebar playground={playground} />
        <Split stacked label="Height of the editors" initial={68}>
          <Split label="Width of the input" initial={48}>
            <InputPane playground={playground} />
            <OutputPane playground={playground} resuming={saving.resuming} />
          </Split>
          <Split label="Width of the problems" initial={60}>
            <Problems playground={playground} />
            <Gauges playground={playground} />
          </Split>
        </Split>
      </main>
      <FixDialog playground={playground} />
      <Toast playground={playground} />
    </DropTarget>
  );
}
