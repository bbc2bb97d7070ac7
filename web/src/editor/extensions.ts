import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching, HighlightStyle, indentService, syntaxHighlighting } from "@codemirror/language";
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
import { tags } from "@lezer/highlight";
import { lineMarks } from "./lines";
import { quickFix } from "./marks";
import { templateHighlighting } from "./template";

// Colours live in editor.css, so that both themes share one set of extensions.
const highlighting = HighlightStyle.define([
  { tag: tags.propertyName, class: "syntax-key" },
  { tag: tags.string, class: "syntax-string" },
  { tag: tags.comment, class: "syntax-comment" },
  { tag: [tags.meta, tags.separator, tags.punctuation, tags.bracket], class: "syntax-mark" },
  { tag: [tags.labelName, tags.typeName, tags.keyword], class: "syntax-name" },
]);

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

function languageOf(path: string, isOutput: boolean): Extension {
  // An output has its template's path.
  if (!isOutput && path.includes("/templates/")) return templateHighlighting;
  return /\.(ya?ml|json)$/.test(path) ? [yaml(), syntaxHighlighting(highlighting)] : [];
}

export function extensionsFor(path: string, editable: boolean, isOutput: boolean): Extension {
  return [
    editable ? editing : EditorState.readOnly.of(true),
    lineNumbers(),
    highlightActiveLineGutter(),
    highlightSpecialChars(),
    drawSelection(),
    search({ top: true }),
    keymap.of([...defaultKeymap, ...searchKeymap, ...lintKeymap]),
    languageOf(path, isOutput),
    lineMarks,
    EditorView.contentAttributes.of({ "aria-label": path, tabindex: "0" }),
  ];
}
