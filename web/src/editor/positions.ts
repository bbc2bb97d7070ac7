import type { Text } from "@codemirror/state";
import type { Position } from "../engine/assist";
import type { Location } from "../engine/report";

/** Turns the engine's line and code-point column into CodeMirror's UTF-16 offset. */
export function offsetAt(doc: Text, lineNumber: number, column: number): number {
  const line = doc.line(Math.min(Math.max(lineNumber, 1), doc.lines));
  let units = 0;
  for (let left = column - 1; left > 0 && units < line.length; left--) {
    units += (line.text.codePointAt(units) ?? 0) > 0xffff ? 2 : 1;
  }
  return line.from + units;
}

export function positionAt(doc: Text, file: string, offset: number): Position {
  const line = doc.lineAt(offset);
  return { file, line: line.number, column: [...line.text.slice(0, offset - line.from)].length + 1 };
}

export function rangeOf(doc: Text, at: Location): { from: number; to: number } {
  const from = offsetAt(doc, at.line, at.column);
  return { from, to: Math.max(from, offsetAt(doc, at.endLine, at.endColumn)) };
}

/** One change that turns `before` into `after`, small enough to leave the cursor and scroll alone. */
export function changeBetween(before: string, after: string): { from: number; to: number; insert: string } {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shorter - head && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}
