import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentService } from "@codemirror/language";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { highlightingOf } from "./highlighting";
import { lineMarks } from "./lines";
import { quickFix } from "./marks";

// To the parser, a key with no value is complete. To someone who presses Enter there, it opens a block.
const indentUnderKey = indentService.of((context, pos) => {
  const lead = /^([ -]*)[^\s#][^#]*:\s*$/.exec(context.lineAt(pos, -1).text)?.[1];
  return lead === undefined || context.simulatedBreak !== pos ? undefined : lead.length + context.unit;
});

const editing: Extension = [
  indentUnderKey,
  history(),
  bracketMatching(),
  lintGutter(),
  highlightActiveLine(),
  keymap.of([{ key: "Mod-.", run: quickFix }, indentWithTab, ...historyKeymap]),
  EditorView.contentAttributes.of({ "aria-description": "Tab indents. Press Escape and then Tab to move on." }),
];

export function extensionsFor(path: string, editable: boolean, isOutput: boolean): Extension {
  return [
    editable ? editing : EditorState.readOnly.of(true),
    lineNumbers(),
    highlightActiveLineGutter(),
    highlightSpecialChars(),
    drawSelection(),
    search({ top: true }),
    keymap.of([...defaultKeymap, ...searchKeymap, ...lintKeymap]),
    highlightingOf(path, isOutput),
    lineMarks,
    EditorView.contentAttributes.of({ "aria-label": path, tabindex: "0" }),
  ];
}
