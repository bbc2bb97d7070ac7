import { Pickers } from "./Pickers";
import type { Playground } from "./playground";
import { example, pastedOnly } from "./workspace";

export function Toolbar({ playground }: { playground: Playground }) {
  return (
    <header class="toolbar">
      <img src="icon.svg" alt="" width="20" height="20" />
      <h1>Throughline</h1>
      <p>Runs in your browser. Nothing is uploaded.</p>
      <div class="actions">
        <button type="button" class="button quiet" onClick={() => playground.replace(example, "Opened the example.")}>
          Example
        </button>
        <button type="button" class="button quiet" onClick={() => playground.replace(pastedOnly(""), "Cleared.")}>
          Clear
        </button>
        <Pickers playground={playground} />
      </div>
    </header>
  );
}
