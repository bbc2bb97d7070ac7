import { Decoration, type EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";

const action = Decoration.mark({ class: "syntax-name" });
const comment = Decoration.mark({ class: "syntax-comment" });
const key = Decoration.mark({ class: "syntax-key" });

const matcher = new MatchDecorator({
  regexp: /(\{\{.*?(?:\}\}|$))|(^\s*#.*)|^[\s-]*[\w./-]+(?=:(?:\s|$))/g,
  decoration: ([, isAction, isComment]) => (isAction ? action : isComment ? comment : key),
});

/** Colours a template's actions, comments and keys, line by line. A YAML parser would lose its way in it. */
export const templateHighlighting = ViewPlugin.define(
  (view: EditorView) => ({
    decorations: matcher.createDeco(view),
    update(update: ViewUpdate) {
      this.decorations = matcher.updateDeco(update, this.decorations);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);
