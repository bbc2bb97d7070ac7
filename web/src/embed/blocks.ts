import type { Block } from "./messages";

/** Copy buttons, and the line numbers of Pygments and Chroma, inline or in a table's first column. */
const notCode = 'button, .linenos, .ln, [style*="user-select:none"], td:first-child:not(:last-child)';

/** The text of each code block in an element, as its author wrote it. */
export function blocksIn(element: Element): Block[] {
  const names = element.getAttribute("files")?.match(/\S+/g) ?? [];
  const copy = document.createElement("div");
  copy.append(...[...element.children].map((child) => child.cloneNode(true)));
  for (const extra of copy.querySelectorAll(notCode)) extra.remove();
  for (const lineEnd of copy.querySelectorAll("br")) lineEnd.replaceWith("\n");
  return [...copy.querySelectorAll("pre")].map((block, index) => [
    block.closest<HTMLElement>("[data-file]")?.dataset.file ?? names[index],
    block.textContent ?? "",
  ]);
}
