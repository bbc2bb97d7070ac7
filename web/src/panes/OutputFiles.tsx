import { Fragment } from "preact";
import type { OutputFile } from "../engine/report";
import type { Playground } from "../state/playground";
import { keepInView } from "../ui/scrolling";
import { counted } from "../ui/words";
import { folderOf, nameOf } from "../workspace/paths";

export function OutputFiles({
  playground,
  files,
  current,
}: {
  playground: Playground;
  files: OutputFile[];
  current: string;
}) {
  const folders = new Map<string, string[]>();
  for (const { path } of files) {
    const paths = folders.get(folderOf(path)) ?? [];
    paths.push(path);
    folders.set(folderOf(path), paths);
  }
  const entry = (path: string) => {
    const lit = playground.following.lines.value.get(path)?.length;
    return (
      <button
        key={path}
        ref={path === current ? keepInView : undefined}
        type="button"
        title={path}
        aria-current={path === current}
        onClick={() => {
          playground.navigation.outputPath.value = path;
        }}
      >
        <span>{nameOf(path)}</span>
        {playground.changed.value.has(path) && <i class="changed" role="img" aria-label="changed by the last edit" />}
        {lit && (
          <b class="lit-count" role="img" aria-label={`${counted(lit, "line")} from the cursor`}>
            {lit}
          </b>
        )}
      </button>
    );
  };
  return (
    <nav class="file-list" aria-label="Rendered files">
      {[...folders].map(([folder, paths]) => (
        <Fragment key={folder}>
          {folder && <h2 title={folder}>{headingOf(folder)}</h2>}
          {paths.map(entry)}
        </Fragment>
      ))}
    </nav>
  );
}

/** A folder as seen from its chart's templates. A subchart's keeps the subchart's name. */
function headingOf(folder: string): string {
  return folder.replace(/^.*\/charts\/|^[^/]+\/templates\/|\/templates(?=\/|$)/g, "");
}
