// Whole lines that stand out: those on a value's trail, and those that have no effect.

import { type Range, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Location } from "../engine/report";
import { rangeOf } from "./positions";

export interface Lit {
  lines: number[];
  /** Brings the first line into view, unless one of them is. */
  scroll: boolean;
}

export interface Ignored {
  at: Location;
  reason: string;
}

/** Decorations that move with edits until they are replaced. */
function layer() {
  const replace = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (old, { effects, changes }) => effects.find((effect) => effect.is(replace))?.value ?? old.map(changes),
    provide: (self) => EditorView.decorations.from(self),
  });
  const show = (view: EditorView, ranges: Range<Decoration>[]) => {
    if (ranges.length + view.state.field(field).size === 0) return;
    view.dispatch({ effects: replace.of(Decoration.set(ranges, true)) });
  };
  return { field, show };
}

const lit = layer();
const ignored = layer();
export const lineMarks = [lit.field, ignored.field];

const litLine = Decoration.line({ class: "lit" });
const dimmed = Decoration.mark({ class: "ignored" });

export function showLit(view: EditorView, wanted: Lit | undefined): void {
  const { doc } = view.state;
  const starts = (wanted?.lines ?? []).filter((line) => line <= doc.lines).map((line) => doc.line(line).from);
  lit.show(
    view,
    starts.map((start) => litLine.range(start)),
  );
  if (!wanted?.scroll || starts[0] === undefined) return;
  const { scrollTop, clientHeight } = view.scrollDOM;
  const inView = (start: number) => {
    const { top, bottom } = view.lineBlockAt(start);
    return top >= scrollTop && bottom < scrollTop + clientHeight;
  };
  if (!starts.some(inView)) view.dispatch({ effects: EditorView.scrollIntoView(starts[0], { y: "center" }) });
}

export function showIgnored(view: EditorView, keys: Ignored[]): void {
  const { doc } = view.state;
  const ranges = keys.flatMap(({ at, reason }) => {
    const { from, to: keyEnd } = rangeOf(doc, at);
    const to = endOfBlock(doc, keyEnd);
    const beside = Decoration.line({ attributes: { "data-reason": reason } }).range(doc.lineAt(from).from);
    return from < to ? [beside, dimmed.range(from, to)] : [beside];
  });
  ignored.show(view, ranges);
}

/** Where the indented lines under a key end, if it has no value on its own line. */
function endOfBlock(doc: Text, keyEnd: number): number {
  const first = doc.lineAt(keyEnd);
  if (!/^:\s*[{[]?\s*(#.*)?$/.test(doc.sliceString(keyEnd, first.to))) return keyEnd;
  const indent = first.text.search(/[^\s-]/);
  let end = keyEnd;
  for (let number = first.number + 1; number <= doc.lines; number++) {
    const line = doc.line(number);
    const start = line.text.search(/\S/);
    if (start > indent) end = line.to;
    else if (start >= 0) break;
  }
  return end;
}
