import { useErrorBoundary } from "preact/hooks";
import { messageOf } from "../engine/client";
import { DropTarget } from "./DropTarget";
import { FixDialog } from "./FixDialog";
import { Gauges } from "./Gauges";
import { InputPane } from "./InputPane";
import { OutputPane } from "./OutputPane";
import { Problems } from "./Problems";
import type { Playground } from "./playground";
import { Toast } from "./Toast";
import { Toolbar } from "./Toolbar";
import "./playground.css";

export function App({ playground }: { playground: Playground }) {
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
      <Toolbar playground={playground} />
      <main class="panes">
        <InputPane playground={playground} />
        <OutputPane playground={playground} />
        <Problems playground={playground} />
        <Gauges playground={playground} />
      </main>
      <FixDialog playground={playground} />
      <Toast playground={playground} />
    </DropTarget>
  );
}
