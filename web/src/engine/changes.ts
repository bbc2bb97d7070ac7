import type { Content, Files } from "./frame";

/** The files whose content differs, or nothing when the two do not have the same paths. */
export function changedFiles(before: Files, after: Files): Files | undefined {
  if (before.size !== after.size) return undefined;
  const changed = new Map<string, Content>();
  for (const [path, content] of after) {
    if (!before.has(path)) return undefined;
    if (before.get(path) !== content) changed.set(path, content);
  }
  return changed;
}
