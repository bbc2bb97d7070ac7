// Reads what the user drops or picks.

import type { Files } from "../engine/frame";

const maxFiles = 5000;
export const maxMebibytes = 100;

/** Files that are not yet read, by path. */
export type Offered = [path: string, file: File][];

export function picked(files: FileList): Offered {
  return [...files]
    .map((file): Offered[number] => [file.webkitRelativePath || file.name, file])
    .filter(([path]) => !path.split("/").includes(".git"));
}

/** Call it while the drop event is still being handled: its items are gone afterwards. */
export async function dropped(transfer: DataTransfer): Promise<Offered> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const offered: Offered = [];
  for (const entry of entries) await collect(entry, offered);
  return offered;
}

async function collect(entry: FileSystemEntry, offered: Offered): Promise<void> {
  if (entry.name === ".git" || offered.length > maxFiles) return;
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    offered.push([entry.fullPath.slice(1), file]);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // A folder's entries come in batches, and an empty one ends them.
  const nextBatch = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
    for (const child of batch) await collect(child, offered);
  }
}

export async function read(offered: Offered): Promise<Files> {
  const size = offered.reduce((sum, [, file]) => sum + file.size, 0);
  if (offered.length > maxFiles || size > maxMebibytes * 2 ** 20) {
    throw new Error(`That is more than ${maxFiles} files or ${maxMebibytes} MiB. Open only the chart's own folder.`);
  }
  const files = offered.map(async ([path, file]) => [path, new Uint8Array(await file.arrayBuffer())] as const);
  return new Map(await Promise.all(files));
}
