import { Fragment } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { Editor } from "../editor/Editor";
import type { Mark } from "../editor/marks";
import type { OutputFile, Report } from "../engine/report";
import { NoOutput } from "./NoOutput";
import { folderOf, nameOf } from "./paths";
import { outputsOf, type Playground } from "./playground";

export function OutputPane({ playground }: { playground: Playground }) {
  const report = playground.output.value;
  const failure = playground.failure.value;
  const files = outputsOf(report);
  const last = useRef<OutputFile | undefined>(undefined);
  const wanted = playground.outputPath.value ?? last.current?.path;
  // While its template fails, the file on show stays, and the view does not jump to another.
  const kept = files.length > 0 && !report?.rendered && last.current?.path === wanted ? last.current : undefined;
  const file = files.find(({ path }) => path === wanted) ?? kept ?? files[0];
  last.current = file;
  const outdated = failure !== undefined || report !== playground.result.value?.report;
  const stale = outdated || (file !== undefined && !files.includes(file));
  const path = file?.path;
  const marks = useMemo(() => (report && !stale ? marksIn(report, path) : []), [report, stale, path]);

  return (
    <section class="pane output" aria-label="Output" aria-busy={playground.busy.value}>
      <div class="bar">
        <h2>Output</h2>
        {file && <span class="count">{files.length === 1 ? "1 file" : `${files.length} files`}</span>}
        {file && stale && <span class="badge warning">From before the error</span>}
        {file && !stale && !report?.rendered && <span class="badge error">Has errors</span>}
        {file && (
          <button type="button" class="button quiet end" disabled={stale} onClick={() => playground.copyManifests()}>
            Copy all
          </button>
        )}
      </div>
      {failure && (
        <div class="failure" role="alert">
          <p>{failure} Your text is kept.</p>
          <button type="button" class="button" onClick={() => playground.analyze()}>
            Try again
          </button>
        </div>
      )}
      {file && (
        <div class={stale ? "output-body stale" : "output-body"}>
          <FileList playground={playground} files={files} current={file} />
          <Editor path={file.path} text={file.text} marks={marks} reveal={playground.outputJump.value} />
        </div>
      )}
      {!file && !failure && <NoOutput playground={playground} />}
    </section>
  );
}

function marksIn(report: Report, path: string | undefined): Mark[] {
  return report.diagnostics.flatMap(({ related, severity, message, code }) =>
    related
      .filter(({ output, at }) => output && at.file === path)
      .map(({ at }) => ({ at, severity, message, code, actions: [] })),
  );
}

function FileList({
  playground,
  files,
  current,
}: {
  playground: Playground;
  files: OutputFile[];
  current: OutputFile;
}) {
  const folders = [...new Set(files.map(({ path }) => folderOf(path)))];
  const entry = ({ path }: OutputFile) => (
    <button
      key={path}
      type="button"
      title={path}
      aria-current={path === current.path}
      onClick={() => {
        playground.outputPath.value = path;
      }}
    >
      <span>{nameOf(path)}</span>
      {playground.changed.value.has(path) && <i class="changed" role="img" aria-label="changed by the last edit" />}
    </button>
  );
  return (
    <nav class="file-list" aria-label="Rendered files">
      {folders.map((folder) => (
        <Fragment key={folder}>
          {folder && <h3 title={folder}>{folder.replace(/^.*\/charts\/|\/templates(?=\/|$)/g, "")}</h3>}
          {files.filter(({ path }) => folderOf(path) === folder).map(entry)}
        </Fragment>
      ))}
    </nav>
  );
}
