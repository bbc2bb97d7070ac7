import { useErrorBoundary } from "preact/hooks";
import { messageOf } from "../engine/client";
import { DropTarget } from "./DropTarget";
import { FixDialog } from "./FixDialog";
import { Gauges } from "./Gauges";
import { InputPane } from "./InputPane";
import type { Linking } from "./linking";
import { OutputPane } from "./OutputPane";
import { Problems } from "./Problems";
import type { Playground } from "./playground";
import { Sidebar } from "./Sidebar";
import { Split } from "./Split";
import type { Saving } from "./saving";
import { Toast } from "./Toast";
import { Toolbar } from "./Toolbar";
import "./playground.css";
import "./overlays.css";
import "./results.css";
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
