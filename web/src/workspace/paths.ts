export const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);

export const folderOf = (path: string) => path.slice(0, Math.max(path.lastIndexOf("/"), 0));

/** A line's short name. A chart's files go by their paths inside it, but its values.yaml must not look like the user's. */
export function placeOf(chart: string, { file, line }: { file: string; line: number }): string {
  const inside = file.slice(chart.length + 1);
  return `${file.startsWith(`${chart}/`) && inside.includes("/") ? inside : file}:${line}`;
}

export const isWithin = (path: string, folder: string) => path === folder || path.startsWith(`${folder}/`);

export const isArchive = (path: string) => /\.(tgz|tar\.gz)$/.test(path);

export const lineIn = (file: string, line: number) => ({ file, line, column: 1, endLine: line, endColumn: 1 });
