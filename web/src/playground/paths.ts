export const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);

export const folderOf = (path: string) => path.slice(0, Math.max(path.lastIndexOf("/"), 0));

/** A path as seen from inside the chart. */
export function within(chart: string | undefined, path: string): string {
  return chart !== undefined && path.startsWith(`${chart}/`) ? path.slice(chart.length + 1) : path;
}
