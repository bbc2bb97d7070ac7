import { readdir, readFile, stat } from "node:fs/promises";
import { join, relative, resolve, sep } from "node:path";

/** Reads files and whole folders under `root`, and names each by its path from there. Symbolic links are followed. */
export async function readFiles(root: string, paths: readonly string[] = ["."]): Promise<Record<string, Uint8Array>> {
  const entries: [string, Uint8Array][] = [];
  const add = async (path: string) => {
    const info = await stat(path);
    if (info.isFile()) entries.push([relative(root, path).replaceAll(sep, "/"), await readFile(path)]);
    if (info.isDirectory()) for (const name of await readdir(path)) await add(join(path, name));
  };
  for (const path of paths) await add(resolve(root, path));
  return Object.fromEntries(entries);
}
