// The ways in. Whatever would write over the user's text starts a new workspace instead.

import type { Bundle, Opened } from "../engine/bundle";
import { digestOf } from "../engine/links";
import { type Offered, read } from "../workspace/intake";
import { isArchive, isWithin } from "../workspace/paths";
import { blank, isUntouched, scratch, scratchTemplate } from "../workspace/starts";
import {
  isBlank,
  isEmpty,
  isSingleFile,
  newWorkspace,
  type Workspace,
  withChart,
  withFiles,
  withOptions,
  without,
} from "../workspace/workspace";
import type { Playground } from "./playground";

export function start(playground: Playground, bundle: Bundle): void {
  playground.replace(newWorkspace(bundle), bundle === blank ? "Started a blank config." : `Opened “${bundle.name}”.`);
  if (bundle === scratch) void playground.navigation.open(scratchTemplate);
}

/** Takes a chart, a module, an exported workspace or single files. `url` is where they came from. */
export function take(playground: Playground, offered: Offered | Promise<Offered>, url?: string): Promise<void> {
  return playground.attempt(async () => {
    const files = await read(await offered);
    const opened = await playground.engine.open(files);
    const archive = [...files].find(([path]) => isArchive(path))?.[1] as Uint8Array | undefined;
    const origin =
      url && archive ? { url, digest: await digestOf(playground.engine, archive), files: opened.files } : undefined;
    const present = playground.workspace.value;
    if (opened.role === "workspace") {
      start(playground, opened);
    } else if (opened.role === "chart") {
      const hasValues = isSingleFile(present) ? !isUntouched(present) : true;
      playground.replace(
        { ...withChart(hasValues ? present : newWorkspace(blank), opened), origin },
        `Opened the chart ${opened.name}.`,
      );
    } else {
      const paths = [...opened.files.keys()];
      playground.replace(
        withLooseFiles(present, opened, !isSingleFile(present) && playground.kind.value !== "terraform"),
        `Opened ${paths.join(", ")}.`,
      );
      await playground.navigation.open(paths[0] as string);
    }
  });
}

/** Configs are more values for a chart, and otherwise new work. Definitions join the work that is open. */
function withLooseFiles(present: Workspace, { files, options }: Opened, isChart: boolean): Workspace {
  const configs = options.values ?? [];
  if (!isChart && (configs.length > 0 || isBlank(present))) {
    const [path = "", ...values] = configs.length > 0 ? configs : [...files.keys()].slice(0, 1);
    return newWorkspace({ name: path, files, options: { path, values } });
  }
  const unused = configs.length > 0 ? present.options.values?.filter((path) => isEmpty(present.files.get(path))) : [];
  const kept = (unused ?? []).reduce(without, present);
  const values = [...new Set([...(kept.options.values ?? []), ...configs])];
  const joined = withOptions(withFiles(kept, files), { values });
  return [...files.keys()].some((path) => kept.files.has(path)) ? newWorkspace(joined) : joined;
}

/** Copies a built-in pack into the workspace, as a chart. */
export function editPack(playground: Playground, pack: string): Promise<void> {
  return playground.attempt(async () => {
    const packed = await playground.engine.packFiles(pack);
    const present = playground.workspace.value;
    let folder = pack;
    while (playground.paths.value.some((path) => isWithin(path, folder))) folder += "-copy";
    const files = new Map([...packed].map(([path, content]) => [`${folder}/${path}`, content]));
    const copied = withChart(present, { name: present.name, files, options: { path: folder } });
    playground.replace(copied, `Copied the pack's templates into ${folder}/.`);
  });
}
