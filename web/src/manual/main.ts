// The manual's search. Its index is fetched on the first keystroke.

import { keepOffline } from "../offline/register";
import "./manual.css";

interface Page {
  page: string;
  title: string;
  sections: { id: string; heading: string; text: string }[];
}

const mostResults = 12;
const input = document.querySelector<HTMLInputElement>("#search");
const results = document.querySelector("#results");
let index: Promise<Page[]> | undefined;

keepOffline("../");

function search(pages: Page[], query: string): HTMLLIElement[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const count = (text: string) => words.filter((word) => text.toLowerCase().includes(word)).length;
  return pages
    .flatMap(({ page, title, sections }) => sections.map((section) => ({ page, title, ...section })))
    .filter(({ title, heading, text }) => words.length > 0 && count(`${title} ${heading} ${text}`) === words.length)
    .sort((a, b) => 2 * (count(b.heading) - count(a.heading)) + count(b.title) - count(a.title))
    .slice(0, mostResults)
    .map(({ page, title, id, heading }) => {
      const link = Object.assign(document.createElement("a"), { href: `${page}#${id}`, textContent: heading });
      link.append(Object.assign(document.createElement("small"), { textContent: title }));
      const item = document.createElement("li");
      item.append(link);
      return item;
    });
}

function note(textContent: string): HTMLLIElement {
  return Object.assign(document.createElement("li"), { textContent });
}

input?.addEventListener("input", async () => {
  try {
    index ??= fetch("search.json").then((response) => response.json());
    const found = search(await index, input.value);
    results?.replaceChildren(...(found.length === 0 && input.value.trim() ? [note("Nothing matches.")] : found));
  } catch {
    index = undefined;
    results?.replaceChildren(note("The search index could not be loaded."));
  }
});

input?.addEventListener("keydown", ({ key }) => {
  if (key === "Enter") results?.querySelector("a")?.click();
});

results?.addEventListener("click", () => results.replaceChildren());
