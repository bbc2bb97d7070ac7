import type { Content } from "../engine/frame";

/** Text or bytes, by relative paths with `/`. Bytes that change must be a new array. */
export type Files = Readonly<Record<string, Content>>;

const strict = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function toMap(files: Files): Map<string, Content> {
  const map = new Map(Object.entries(files));
  for (const [path, content] of map) {
    if (typeof content !== "string" && !ArrayBuffer.isView(content)) {
      throw new TypeError(`The content of ${path} must be a string or a Uint8Array.`);
    }
  }
  return map;
}

/** Gives text for UTF-8, and bytes for the rest. */
export function fromMap(files: ReadonlyMap<string, Content>): Files {
  return Object.fromEntries([...files].map(([path, content]) => [path, textIfAny(content)]));
}

function textIfAny(content: Content): Content {
  if (typeof content === "string") return content;
  try {
    return strict.decode(content);
  } catch {
    return content.slice();
  }
}
