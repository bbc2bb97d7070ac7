import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { DropTarget } from "../panes/DropTarget";
import { FixDialog } from "../panes/FixDialog";
import { Gauges } from "../panes/Gauges";
import { InputPane } from "../panes/InputPane";
import { LinkBanner } from "../panes/LinkBanner";
import { OutputPane } from "../panes/OutputPane";
import { Problems } from "../panes/Problems";
import { Toast } from "../panes/Toast";
import { outputsOf } from "../state/outputs";
import type { Playground } from "../state/playground";
import { isRendered } from "../workspace/kinds";
import type { Embedding } from "./embedding";
import { settings } from "./settings";

const [fewestLines, mostLines, mostOutputLines] = [6, 24, 14];
const neverResuming = signal(false);

/** `drawn` runs after each change, because a frame that is out of view gets no resize events. */
export function Embed({ embedding, drawn }: { embedding: Embedding; drawn(): void }) {
  const { playground } = embedding;
  const fault = embedding.fault.value;
  useLayoutEffect(drawn);
  if (fault) {
    return (
      <p class="failure" role="alert">
        This example could not be opened. {fault}
      </p>
    );
  }
  if (!embedding.live.value) {
    // Around an element, the code blocks are still on show.
    return settings.host ? null : (
      <div class="empty">
        <p>Loading the engine…</p>
        <progress aria-label="Loading the engine" value={playground.loaded.value} />
      </div>
    );
  }
  const body = <Body embedding={embedding} drawn={drawn} />;
  return settings.readOnly ? (
    <div class="playground">{body}</div>
  ) : (
    <DropTarget playground={playground}>{body}</DropTarget>
  );
}

function Body({ embedding, drawn }: { embedding: Embedding; drawn(): void }) {
  const { playground } = embedding;
  const { navigation } = playground;
  const { panes, readOnly } = settings;
  const inputLines = useMost(linesIn(navigation.textOf(navigation.tab.value), mostLines));
  const outputLines = useMost(linesIn(outputsOf(playground.output.value)[0]?.text, mostOutputLines));
  const showsOutput = useShowsOutput(playground);
  useLayoutEffect(drawn);
  return (
    <>
      {embedding.linking && <LinkBanner playground={playground} linking={embedding.linking} />}
      <main aria-busy={playground.busy.value} style={{ "--input-lines": inputLines, "--output-lines": outputLines }}>
        <div class="editors">
          {panes.has("input") && <InputPane playground={playground} readOnly={readOnly} />}
          {showsOutput && <OutputPane playground={playground} resuming={neverResuming} />}
        </div>
        {panes.has("problems") && <Problems playground={playground} />}
        {panes.has("limits") && <Gauges playground={playground} />}
      </main>
      <footer>
        <img src="icon.svg" alt="" width="14" height="14" />
        <span>Throughline{!readOnly && panes.has("input") && ": edit the example, and it runs in your browser"}</span>
        <button type="button" class="link" onClick={() => embedding.openInPlayground()}>
          Open in playground
        </button>
      </footer>
      <FixDialog playground={playground} readOnly={readOnly} />
      <Toast playground={playground} />
    </>
  );
}

/** Unless it was asked for, output that only repeats the input is left out. The pane also tells of failures. */
function useShowsOutput({ output, failure }: Playground): boolean {
  const wasUseful = useRef(settings.namesPanes);
  wasUseful.current ||= output.value?.files.length === 0 || isRendered(output.value?.kind);
  return failure.value !== undefined || (settings.panes.has("output") && wasUseful.current);
}

const linesIn = (text: string | undefined, most: number) => text?.split("\n", most).length ?? 0;

/** An editor only grows, so that the page does not jump while the reader types. */
function useMost(lines: number): number {
  const most = useRef(fewestLines);
  most.current = Math.max(most.current, lines);
  return most.current;
}
