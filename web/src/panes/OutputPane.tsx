import type { ReadonlySignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Editor } from "../editor/Editor";
import type { Mark } from "../editor/marks";
import type { OutputFile, Report } from "../engine/report";
import { copy, download, downloadOutputs } from "../state/exporting";
import { outputsOf } from "../state/outputs";
import type { Playground } from "../state/playground";
import { Item, Menu } from "../ui/Menu";
import { isRendered } from "../workspace/kinds";
import { nameOf } from "../workspace/paths";
import { Compare } from "./Compare";
import { NoOutput } from "./NoOutput";
import { OutputFiles } from "./OutputFiles";
import { TrailBar } from "./TrailBar";

export function OutputPane({ playground, resuming }: { playground: Playground; resuming: ReadonlySignal<boolean> }) {
  const { navigation, following, comparing } = playground;
  const report = playground.output.value;
  const failure = playground.failure.value;
  const files = useMemo(() => outputsOf(report), [report]);
  const last = useRef<OutputFile | undefined>(undefined);
  const wanted = navigation.outputPath.value ?? last.current?.path;
  // While its template fails, the file on show stays, and the view does not jump to another.
  const kept = files.length > 0 && !report?.rendered && last.current?.path === wanted ? last.current : undefined;
  const file = files.find(({ path }) => path === wanted) ?? kept ?? files[0];
  last.current = file;
  const stale = playground.outdated.value || (file !== undefined && !files.includes(file));
  const path = file?.path;
  const marks = useMemo(() => (report && !stale ? marksIn(report, path) : []), [report, stale, path]);

  const trail = following.trail.value;
  const lines = following.lines.value;
  const origin = following.origin.value;
  const lit = useMemo(() => {
    if (origin && origin.at.file === path) return { lines: [origin.at.line], scroll: false };
    return { lines: lines.get(path ?? "") ?? [], scroll: trail?.scroll ?? false };
  }, [trail, lines, origin, path]);
  // Only a new trail turns to a file that it reaches: the user may then choose any other.
  useLayoutEffect(() => {
    const reached = files.find((other) => lines.has(other.path));
    if (trail?.scroll && reached && !lines.has(path ?? "")) navigation.outputPath.value = reached.path;
  }, [trail]);

  const compares = comparing.shown.value;
  const tab = (label: string, isCompare: boolean) => (
    <span class="tab">
      <button
        type="button"
        aria-current={compares === isCompare}
        onClick={() => {
          comparing.shown.value = isCompare;
        }}
      >
        {label}
      </button>
    </span>
  );

  return (
    <section class="pane output" aria-label="Output" aria-busy={playground.busy.value || resuming.value}>
      <div class="bar">
        <nav class="tabs" aria-label="Views">
          {tab("Output", false)}
          {tab("Compare", true)}
        </nav>
        {file && !failure && !playground.started.value && playground.busy.value && (
          <progress aria-label="Loading the engine" value={playground.loaded.value} />
        )}
        {file && stale && <span class="badge warning">From before the error</span>}
        {file && !stale && !report?.rendered && <span class="badge error">Has errors</span>}
        {file && !stale && !compares && <TakeMenu playground={playground} file={file} />}
      </div>
      {failure && (
        <div class="failure" role="alert">
          <p>{failure} Your text is kept.</p>
          <button type="button" class="button" onClick={() => playground.analyze()}>
            Try again
          </button>
        </div>
      )}
      {compares && <Compare playground={playground} />}
      {!compares && file && (
        <>
          <div class={stale ? "output-body stale" : "output-body"}>
            {files.length > 1 && <OutputFiles playground={playground} files={files} current={file.path} />}
            <Editor
              key={playground.id.value}
              isOutput
              path={file.path}
              text={file.text}
              marks={marks}
              lit={lit}
              reveal={navigation.outputJump.value}
              onCursor={(at, moved) => {
                following.cursor.value = { at, moved, inOutput: true };
              }}
            />
          </div>
          {isRendered(report?.kind) && <TrailBar playground={playground} />}
        </>
      )}
      {!compares && !file && !failure && <NoOutput playground={playground} resuming={resuming.value} />}
    </section>
  );
}

function TakeMenu({ playground, file }: { playground: Playground; file: OutputFile }) {
  const name = nameOf(file.path);
  return (
    <Menu label="Copy or download">
      <Item label={`Copy ${name}`} act={() => copy(playground, name, file.text)} />
      <Item label="Copy all" act={() => copy(playground, "the whole output", playground.engine.manifests())} />
      <hr />
      <Item label={`Download ${name}`} act={() => download(name, file.text)} />
      <Item label="Download all as .zip" act={() => downloadOutputs(playground)} />
    </Menu>
  );
}

function marksIn(report: Report, path: string | undefined): Mark[] {
  return report.diagnostics.flatMap(({ related, severity, message, code }) =>
    related
      .filter(({ output, at }) => output && at.file === path)
      .map(({ at }) => ({ at, severity, message, code, actions: [] })),
  );
}
