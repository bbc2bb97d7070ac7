import type { Bundle } from "../engine/bundle";
import type { Content, Files } from "../engine/frame";
import type { AbsentChart } from "../engine/links";
import type { Options } from "../engine/report";
import { isArchive, isWithin } from "./paths";

/** The user's work. It is never changed, only replaced, so undo is keeping the old one. */
export interface Workspace extends Bundle {
  /** The same through every edit. Work with another id is saved apart. */
  id: number;
  /** The chart that a link left out, until one is added. */
  absent?: AbsentChart;
  /** Where the chart was fetched from, and its files as they came. */
  origin?: AbsentChart & { url: string; files: Files };
}

export const valuesPath = "values.yaml";

let lastId = 0;

export function newWorkspace({ name, files, options }: Bundle): Workspace {
  return { id: ++lastId, name, files, options };
}

/** Whether the input is one file, as against a chart or a module. */
export function isSingleFile({ files, options }: Bundle): boolean {
  return files.has(options.path) && !isArchive(options.path);
}

/** The user's own configs, in the order that they apply. */
export function configsOf(workspace: Bundle): string[] {
  const { path, values = [] } = workspace.options;
  return isSingleFile(workspace) ? [path, ...values] : values;
}

/** The file whose tab is always there. */
export function homeOf(workspace: Workspace): string {
  const paths = () => [...workspace.files.keys()];
  return configsOf(workspace)[0] ?? paths().find((path) => path.endsWith(".tf")) ?? paths()[0] ?? valuesPath;
}

export function isEmpty(content: Content | undefined): boolean {
  return typeof content === "string" ? !/\S/.test(content) : (content?.every((byte) => byte <= 32) ?? true);
}

export function isBlank({ files }: { files: Files }): boolean {
  return files.size === 1 && [...files.values()].every(isEmpty);
}

export function withFiles(workspace: Workspace, files: Iterable<[string, Content]>): Workspace {
  return { ...workspace, files: new Map([...workspace.files, ...files]) };
}

export function withOptions(workspace: Workspace, options: Partial<Options>): Workspace {
  return { ...workspace, options: { ...workspace.options, ...options } };
}

/** Removes a file or a folder. If that was the input, the first values file takes its place. */
export function without(workspace: Workspace, gone: string): Workspace {
  const files = new Map([...workspace.files].filter(([path]) => !isWithin(path, gone)));
  const values = workspace.options.values?.filter((path) => files.has(path)) ?? [];
  let { path } = workspace.options;
  if (![...files.keys()].some((kept) => isWithin(kept, path))) {
    path = values.shift() ?? valuesPath;
    files.set(path, files.get(path) ?? "");
  }
  return withOptions({ ...workspace, files }, { path, values });
}

/** Puts a chart in the place of any other, as new work. The configs become its values. */
export function withChart(workspace: Workspace, chart: Bundle): Workspace {
  const { path } = chart.options;
  const cleared = isSingleFile(workspace) ? workspace : without(workspace, workspace.options.path);
  const files = new Map([...cleared.files, ...chart.files]);
  const options = { ...cleared.options, path, values: configsOf(cleared), pack: undefined };
  return newWorkspace({ name: chart.name, files, options });
}

/** The URL and digest of the chart, for as long as it is what that URL gave. */
export function addressOfChart({ origin, files, options }: Workspace): { url: string; digest?: string } | undefined {
  const own = [...files].filter(([path]) => isWithin(path, options.path));
  const isIntact = own.length === origin?.files.size && own.every(([path, data]) => origin.files.get(path) === data);
  return isIntact ? { url: origin.url, digest: origin.digest } : undefined;
}

/** Moves a file or a folder. */
export function renamed(workspace: Workspace, from: string, to: string): Workspace {
  const move = (path: string) => (isWithin(path, from) ? to + path.slice(from.length) : path);
  const files = new Map([...workspace.files].map(([path, content]) => [move(path), content]));
  const { path, values } = workspace.options;
  return withOptions({ ...workspace, files }, { path: move(path), values: values?.map(move) });
}

/** Why nothing new can have this path, if so. */
export function faultOfPath(paths: string[], wanted: string): string | undefined {
  if (wanted.split("/").some((part) => ["", ".", ".."].includes(part) || part.includes("\\"))) {
    return "Give a path such as prod.yaml or chart/templates/job.yaml.";
  }
  if (wanted === ".throughline.json") return "An exported workspace keeps its options under that name.";
  const taken = paths.find((path) => isWithin(path, wanted) || isWithin(wanted, path));
  return taken && `${taken} is already there.`;
}

/** What the engine is given. A chart with only blank values gets the hints meant for its author. */
export function inputOf(workspace: Workspace): Workspace {
  const values = workspace.options.values?.filter((path) => !isEmpty(workspace.files.get(path)));
  return withOptions(workspace, { values });
}
