// Completion and hover, as the engine gives them.

import { autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { activateHover, hoverTooltip, keymap } from "@codemirror/view";
import type { About, Answers, Position } from "../engine/assist";
import { offsetAt, positionAt } from "./positions";

export type Help = <Op extends "complete" | "describe">(op: Op, at: Position) => Promise<Answers[Op] | undefined>;

export function helpFor(path: string, help: Help): Extension {
  const complete: CompletionSource = async (context) => {
    if (!context.explicit && !context.matchBefore(/[\w.-]$/)) return null;
    const { doc } = context.state;
    const at = positionAt(doc, path, context.pos);
    const found = await help("complete", at);
    if (!found) return null;
    const from = offsetAt(doc, at.line, found.column);
    // With the word already whole, Enter must start a new line.
    const typed = doc.sliceString(from, context.pos);
    if (!context.explicit && found.options.some(({ insert }) => insert === typed)) return null;
    return {
      from,
      options: found.options.map(({ label, insert, detail, description }) => ({
        label,
        apply: insert,
        detail,
        info: description || undefined,
      })),
      validFor: (word) => /^[\w-]*$/.test(word) && !found.options.some(({ insert }) => insert === word),
    };
  };
  const hover = hoverTooltip(
    async (view, pos) => {
      const word = view.state.wordAt(pos);
      const about = word && (await help("describe", positionAt(view.state.doc, path, pos)));
      return word && about ? { pos: word.from, end: word.to, create: () => ({ dom: card(about) }) } : null;
    },
    { hideOnChange: true },
  );
  return [
    autocompletion({ override: [complete], icons: false, activateOnTypingDelay: 0 }),
    hover,
    Prec.high(
      keymap.of([
        {
          key: "Mod-i",
          run(view) {
            activateHover(view, view.state.selection.main.head, 1, {
              until: ({ selection }) => selection !== undefined,
            });
            return true;
          },
        },
      ]),
    ),
  ];
}

function card(about: About): HTMLElement {
  const element = (tag: string, ...children: (Node | string)[]) => {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  };
  const facts = Object.entries({
    "In effect": about.effective,
    Default: about.default,
    Allowed: about.allowed?.join(", "),
  });
  const list = facts.flatMap(([term, text]) => (text ? [element("dt", term), element("dd", text)] : []));
  const dom = element("div", element("strong", about.name), element("p", about.description), element("dl", ...list));
  dom.className = "about";
  return dom;
}
