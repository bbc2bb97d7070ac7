import { execFileSync } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateRawSync } from "node:zlib";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export { expect };

export const site = process.env.SITE_URL as string;
export const shopChart = fileURLToPath(new URL("charts/shop", import.meta.url));

/** The playground, as a user meets it. */
export class App {
  readonly input;
  readonly output;
  readonly editor;
  readonly rendered;
  readonly problems;
  readonly gauges;
  readonly kind;
  readonly notice;
  readonly dialog;
  readonly workspace;
  readonly trail;

  constructor(readonly page: Page) {
    this.input = page.getByRole("region", { name: "Input", exact: true });
    this.output = page.getByRole("region", { name: "Output", exact: true });
    this.editor = this.input.getByRole("textbox");
    this.rendered = this.output.getByRole("textbox");
    this.problems = page.getByRole("region", { name: "Problems" }).getByRole("listitem");
    this.gauges = page.getByRole("region", { name: "Limits" }).getByRole("listitem");
    this.kind = page.getByLabel("Kind of input");
    this.notice = page.getByRole("status");
    this.workspace = page.getByRole("region", { name: "Workspace" });
    this.trail = page.getByRole("region", { name: "Trail" });
    this.dialog = page.getByRole("dialog");
  }

  async visit() {
    await this.page.goto(site);
    await expect(this.rendered).toBeVisible();
    await this.settled();
  }

  /** Waits for both phases of the newest input. */
  async settled() {
    await expect(this.output).toHaveAttribute("aria-busy", "false");
  }

  /** Replaces the text of the open file. */
  async paste(text: string) {
    await this.editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  /** Drops files or folders on the editor, as the operating system would. */
  async drop(...files: string[]) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      const data = { items: [], files, dragOperationsMask: 1 };
      await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
    }
  }

  async openShop(values?: string) {
    await this.drop(shopChart);
    await expect(this.rendered).toContainText("replicas: 1");
    if (values) await this.paste(values);
    await this.settled();
  }

  async show(file: string) {
    await this.output.getByRole("button", { name: file }).click();
  }

  /** Opens a file of the tree. */
  async open(path: string) {
    await this.workspace.getByTitle(path, { exact: true }).first().click();
    await expect(this.editor).toHaveAccessibleName(path);
  }

  async onFile(action: "Rename" | "Delete", path: string) {
    await this.workspace.getByTitle(path, { exact: true }).first().hover();
    await this.workspace.getByRole("button", { name: `${action} ${path}`, exact: true }).click();
  }

  async choose(menu: string, item: string) {
    await this.page.getByRole("button", { name: menu, exact: true }).click();
    await this.page.getByRole("group", { name: menu }).getByRole("button", { name: item }).click();
  }

  /** Types into the dialog's one field, and confirms. */
  async answer(text: string) {
    await this.dialog.getByRole("textbox").fill(text);
    await this.page.keyboard.press("Enter");
  }

  /** Returns where the file that an action downloads was put. */
  async downloaded(action: () => Promise<void>): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    const path = test.info().outputPath(download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  async saved() {
    await expect(this.page.getByText("Saved in this browser")).toHaveAttribute("aria-busy", "false");
  }

  async clickLine(editor: Locator, text: string) {
    await editor
      .locator(".cm-line", { hasText: text })
      .first()
      .click({ position: { x: 30, y: 10 } });
  }

  problem(code: string) {
    return this.problems.filter({ hasText: code });
  }

  async expectLines(...lines: string[]) {
    await expect(this.editor.locator(".cm-line")).toHaveText(lines.map((line) => new RegExp(`^${line}$`)));
  }

  async expectCursorOn(text: string) {
    await expect(this.editor).toBeFocused();
    await expect(this.editor.locator(".cm-activeLine")).toContainText(text);
  }
}

/** Collects uncaught errors, breaches of a policy, and requests beyond `origins`, which it also stops. */
export async function watchForFaults(page: Page, ...origins: string[]): Promise<string[]> {
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    if (/Content Security Policy|Trusted/.test(message.text())) faults.push(message.text());
  });
  await page.context().route(
    ({ href }) => !origins.some((origin) => href.startsWith(origin)),
    (route) => {
      faults.push(`requested ${route.request().url()}`);
      return route.abort();
    },
  );
  return faults;
}

export const test = base.extend<{ app: App }>({
  app: async ({ page }, use) => {
    const faults = await watchForFaults(page, site);
    await use(new App(page));
    expect(faults).toEqual([]);
  },
});

/** The fragment of a link that holds this JSON. */
export const packed = (json: string) => `#v1.${deflateRawSync(json).toString("base64url")}`;

export function scratchFile(name: string, data: string | Buffer): string {
  const path = test.info().outputPath(name);
  writeFileSync(path, data);
  return path;
}

export function shopArchive(): string {
  return scratchFile("shop-1.0.0.tgz", execFileSync("tar", ["-czf", "-", "-C", dirname(shopChart), "shop"]));
}

export function shopWith(template: string, text: string): string {
  const chart = test.info().outputPath("shop");
  cpSync(shopChart, chart, { recursive: true });
  scratchFile(`shop/templates/${template}`, text);
  return chart;
}
