import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { serve } from "../tools/server.mjs";
import { App, site, watchForFaults } from "./app";

/** docs/embedding.md, as if the site under test were the one that it names. */
export const manual = readFileSync(new URL("../../docs/embedding.md", import.meta.url), "utf8").replaceAll(
  "https://example.com/throughline/",
  site,
);

const policy = /```text policy\n(.*)/.exec(manual)?.[1];

/** Someone else's site, on another origin. */
export class Host {
  constructor(
    readonly page: Page,
    readonly folder: string,
    readonly url: string,
  ) {}

  write(path: string, data: string | Buffer) {
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    writeFileSync(join(this.folder, path), data);
  }

  /** A page that allows only what the manual asks for. */
  writePage(body: string) {
    const strict = `default-src 'none'; require-trusted-types-for 'script'; connect-src 'self'; ${policy}`;
    const head = `<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${strict}">`;
    this.write("index.html", `<!doctype html>${head}<script src="${site}embed.js"></script><body>${body}`);
  }

  async show(body: string) {
    this.writePage(body);
    await this.page.goto(this.url);
  }

  element(index = 0) {
    return this.page.locator("throughline-playground").nth(index);
  }

  /** An element's frame, once it has its results. */
  async example(index = 0) {
    await this.element(index).scrollIntoViewIfNeeded();
    const app = inFrame(this.element(index).locator("iframe"));
    await expect(app.page.getByRole("main")).toHaveAttribute("aria-busy", "false");
    return app;
  }
}

/** Locators work in a frame as on a page. `App`'s keyboard and drop helpers do not. */
export const inFrame = (frame: Locator) => new App(frame.contentFrame() as unknown as Page);

export async function expectTheme({ page: frame }: App, theme: "light" | "dark") {
  const surface = { light: "rgb(255, 255, 255)", dark: "rgb(21, 23, 28)" }[theme];
  await expect(frame.locator("body")).toHaveCSS("background-color", surface);
}

export const test = base.extend<{ host: Host }>({
  host: async ({ page }, use, info) => {
    const folder = info.outputPath("host");
    mkdirSync(folder, { recursive: true });
    const server = await serve(folder, 0);
    // Another name makes it another site, whose frames the browser puts in another process.
    const url = server.url.replace("127.0.0.1", "localhost");
    const faults = await watchForFaults(page, site, url);
    await use(new Host(page, folder, url));
    await server.stop();
    expect(faults).toEqual([]);
  },
});
