import { execFileSync } from "node:child_process";
import type { Page } from "@playwright/test";
import { onPath } from "../tools/chromium.mjs";
import { expect } from "./app";
import { expectTheme, manual, test } from "./embed-host";

interface Generator {
  name: string;
  command: [program: string, ...args: string[]];
  /** What a site has before it follows the recipe. */
  base?: Record<string, string>;
  goDark(page: Page): Promise<void>;
}

const generators: Generator[] = [
  {
    name: "MkDocs",
    command: ["mkdocs", "build", "--site-dir", "public"],
    goDark: (page) => page.getByTitle("Switch to dark mode").click(),
  },
  {
    name: "Hugo",
    command: ["hugo", "--config", "hugo.toml"],
    base: { "hugo.toml": "", "layouts/index.html": "<!doctype html><title>Shop</title>{{ .Content }}" },
    goDark: (page) => page.emulateMedia({ colorScheme: "dark" }),
  },
  {
    name: "Sphinx",
    command: ["sphinx-build", "-D", "html_static_path=_static", ".", "public"],
    // Debian's Furo has a script that does not parse, so it is left out, and its toggle's work is done here.
    base: { "_static/scripts/furo.js": "" },
    goDark: (page) => page.evaluate(() => document.body.setAttribute("data-theme", "dark")),
  },
];

/** The files under a heading of the manual. */
function recipe(name: string): [path: string, text: string][] {
  const section = manual.split(/^#+ /m).find((text) => text.startsWith(`${name}\n`)) ?? "";
  return [...section.matchAll(/^(`{3,})\w+ path=(\S+)\n(.*?)^\1$/gms)].map(([, , path, text]) => [path, text]);
}

for (const { name, command, base = {}, goDark } of generators) {
  test(`the manual's ${name} recipe makes a live example that follows the theme`, async ({ host, page }) => {
    const [program, ...args] = command;
    test.skip(!onPath(program) && process.env.REQUIRE_JUDGES !== "1", `${program} is not installed`);
    for (const [path, text] of [...Object.entries(base), ...recipe(name)]) host.write(path, text);
    execFileSync(program, args, { cwd: host.folder, stdio: "pipe" });

    await page.goto(`${host.url}public/`);
    const example = await host.example();
    await expect(example.editor).toHaveAccessibleName("service.yaml");
    await expect(example.input.getByRole("navigation").getByRole("button")).toHaveCount(1);
    await expect(example.editor.locator(".cm-line")).toContainText(
      ["apiVersion: v1", "kind: Service", "metadata:", "  name: shop", "  labels: {version: 1.10}"].map(
        (line) => new RegExp(`^${line}$`),
      ),
    );
    await expect(example.problems.first()).toContainText("service.yaml:5");
    await expect(host.element().locator("pre").last()).toBeHidden();
    await expectTheme(example, "light");
    await goDark(page);
    await expectTheme(example, "dark");
  });
}
