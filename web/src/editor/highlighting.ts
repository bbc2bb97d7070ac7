import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { Decoration, type EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { tags } from "@lezer/highlight";

// Colours live in editor.css, so that both themes share one set of extensions.
const yamlStyle = HighlightStyle.define([
  { tag: tags.propertyName, class: "syntax-key" },
  { tag: tags.string, class: "syntax-string" },
  { tag: tags.comment, class: "syntax-comment" },
  { tag: [tags.meta, tags.separator, tags.punctuation, tags.bracket], class: "syntax-mark" },
  { tag: [tags.labelName, tags.typeName, tags.keyword], class: "syntax-name" },
]);

/** Colours only the lines in view, each by itself. Where patterns overlap, the first wins. None may capture. */
function byLine(patterns: Partial<Record<"name" | "comment" | "key" | "string", RegExp>>): Extension {
  const marks = Object.keys(patterns).map((kind) => Decoration.mark({ class: `syntax-${kind}` }));
  const groups = Object.values(patterns).map(({ source }) => `(${source})`);
  const matcher = new MatchDecorator({
    regexp: new RegExp(groups.join("|"), "g"),
    decoration: ([, ...found]) => marks[found.findIndex(Boolean)] ?? null,
  });
  return ViewPlugin.define(
    (view: EditorView) => ({
      decorations: matcher.createDeco(view),
      update(update: ViewUpdate) {
        this.decorations = matcher.updateDeco(update, this.decorations);
      },
    }),
    { decorations: (plugin) => plugin.decorations },
  );
}

const comment = /^\s*#.*/;
const key = /^\s*(?:- +)*(?:[\w./-]+|"[^"]*")(?=:(?:\s|$))/;
const string = /\B"(?:[^"\\]|\\.)*"?/;

// A YAML parser would lose its way in a template.
const template = byLine({ name: /\{\{.*?(?:\}\}|$)/, comment, key });

// One keystroke can change all of an output, and parsing that again would hold up the next.
const output = byLine({ comment, key, string });

const terraform = byLine({
  comment: /#.*|\/\/.*|\/\*.*?(?:\*\/|$)/,
  key: /^\s*[\w-]+(?=\s*=(?![=>]))/,
  name: /^\s*[\w-]+(?=(?: +"[^"]*")* *\{)/,
  string,
});

export function highlightingOf(path: string, isOutput: boolean): Extension {
  // An output has its template's path.
  if (!isOutput && path.includes("/templates/")) return template;
  if (/\.tf(vars)?$/.test(path)) return terraform;
  if (!/\.(ya?ml|json)$/.test(path)) return [];
  return isOutput ? output : [yaml(), syntaxHighlighting(yamlStyle)];
}
