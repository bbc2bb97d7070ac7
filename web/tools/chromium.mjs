import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export function onPath(...names) {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((path) => existsSync(path));
}

/** The browser that CHROMIUM names, or one on PATH. With neither, Playwright uses its own. */
export const executablePath = process.env.CHROMIUM || onPath("chromium", "chromium-browser");
