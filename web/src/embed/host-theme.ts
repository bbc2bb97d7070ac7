import type { Theme } from "./messages";

/** The switches of Material for MkDocs; of Docusaurus and Furo; and of Bootstrap. */
const switches = ["data-md-color-scheme", "data-theme", "data-bs-theme"];
const themes: Record<string, Theme> = { light: "light", default: "light", dark: "dark", slate: "dark" };

const prefersDark = () => matchMedia("(prefers-color-scheme: dark)");

/** The element's own choice, or else the page's, or else the reader's. */
export function themeOf(element: Element): Theme {
  const ofPage = [document.body, document.documentElement].flatMap((root) =>
    switches.map((name) => root.getAttribute(name)),
  );
  const chosen = [element.getAttribute("theme"), ...ofPage].map((value) => themes[value ?? ""]).find(Boolean);
  return chosen ?? (prefersDark().matches ? "dark" : "light");
}

export function watchTheme(element: Element, changed: () => void, signal: AbortSignal): void {
  const observer = new MutationObserver(changed);
  for (const node of [element, document.body, document.documentElement]) {
    observer.observe(node, { attributeFilter: ["theme", ...switches] });
  }
  const query = prefersDark();
  query.addEventListener("change", changed, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
}
