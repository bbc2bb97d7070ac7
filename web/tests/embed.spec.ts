import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { launch } from "puppeteer-core";
import { onPath } from "../tools/chromium.mjs";
import { App, expect, packed, shopArchive, site } from "./app";
import { expectTheme, inFrame, manual, test } from "./embed-host";

// Otherwise no test could see an example register one.
test.use({ serviceWorkers: "allow" });

const block = (text: string, file?: string) => `<pre${file ? ` data-file="${file}"` : ""}><code>${text}</code></pre>`;
const element = (blocks: string, attributes = "") =>
  `<throughline-playground ${attributes}>${blocks}</throughline-playground>`;
const chart =
  block("{apiVersion: v2, name: web, version: 1.0.0}", "web/Chart.yaml") +
  block("replicas: {{ .Values.replicas }}", "web/templates/app.yaml");
const withChart = (values: string, attributes = "") => element(block(values) + chart, attributes);
const configMap = (name: string) => `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}}\n`;
const farDown = "<br>".repeat(200);
const ten = Array.from({ length: 10 }, (_, index) => index);

const linkTo = (state: object) => packed(JSON.stringify(state));
const linkToConfigMap = (name: string) =>
  linkTo({
    files: { "map.yaml": configMap(name) },
    options: { path: "map.yaml" },
    selected: { file: "map.yaml", line: 3, column: 1 },
  });
const iframe = (address: string) => `<iframe src="${site}embed.html${address}" width="800" height="400"></iframe>`;

const heightOf = async (page: Page) => (await page.locator("throughline-playground iframe").boundingBox())?.height ?? 0;

async function openedInPlayground(example: App, page: Page) {
  const opened = page.context().waitForEvent("page");
  await example.page.getByRole("button", { name: "Open in playground" }).click();
  return new App(await opened);
}

/** Counts the engine's downloads and compilations in every frame. */
async function countEngines(page: Page) {
  const counts = { downloads: 0, compilations: 0 };
  page.on("request", (request) => request.url().endsWith(".wasm") && counts.downloads++);
  page.on("console", (message) => message.text() === "compiling" && counts.compilations++);
  await page.addInitScript(() => {
    const compile = WebAssembly.compileStreaming;
    WebAssembly.compileStreaming = (source) => {
      console.log("compiling");
      return compile(source);
    };
  });
  return counts;
}

test("the loader is under 5 KB, and nothing more loads until an example nears the screen", async ({ host, page }) => {
  expect((await (await page.request.get(`${site}embed.js`)).body()).length).toBeLessThan(5000);
  const requests: string[] = [];
  page.on("request", (request) => request.url().startsWith(site) && requests.push(request.url()));
  await host.show(farDown + withChart("replicas: 3"));
  await page.waitForLoadState("networkidle");
  expect(requests).toEqual([`${site}embed.js`]);
  await expect((await host.example()).rendered).toHaveText("replicas: 3");
});

test("ten elements download and compile the engine once", async ({ host, page }) => {
  const counts = await countEngines(page);
  await host.show(ten.map((n) => withChart(`replicas: ${n}`)).join(""));
  for (const n of ten) await expect((await host.example(n)).rendered).toHaveText(`replicas: ${n}`);
  expect(counts).toEqual({ downloads: 1, compilations: 1 });
});

test("plain iframes share one engine too, and take no focus", async ({ host, page }) => {
  const counts = await countEngines(page);
  const names = ["one", "two", "three"];
  await host.show(names.map((name) => iframe(`?panes=input+output${linkToConfigMap(name)}`)).join(""));
  for (const [n, name] of names.entries()) {
    await expect(inFrame(page.locator("iframe").nth(n)).rendered).toContainText(name);
  }
  expect(counts).toEqual({ downloads: 1, compilations: 1 });
  expect(await page.evaluate(() => [document.activeElement?.localName, scrollY])).toEqual(["body", 0]);
});

test("an example leaves the focus and the scroll alone", async ({ host, page }) => {
  await page.setViewportSize({ width: 900, height: 200 });
  await host.show(`<input autofocus>${"<br>".repeat(15)}${withChart("replicas: 3\nstray: 1")}${farDown}`);
  await inFrame(host.element().locator("iframe")).settled();
  await expect(page.locator("input")).toBeFocused();
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test("an example stores nothing, and registers no service worker", async ({ host, page }) => {
  // A browser may deny storage to another site's frame, which would hide an attempt.
  const address = `${site}host.html`;
  const body = `<script src="embed.js"></script>${withChart("replicas: 3")}`;
  await page.route(address, (route) => route.fulfill({ body, contentType: "text/html" }));
  await page.goto(address);
  const example = await host.example();
  await example.editor.fill("replicas: 4");
  await expect(example.rendered).toHaveText("replicas: 4");
  const stored = example.editor.evaluate(async () => [
    ...Object.keys(localStorage),
    ...Object.keys(sessionStorage),
    ...(await indexedDB.databases()),
    ...(await navigator.serviceWorker.getRegistrations()),
  ]);
  expect(await stored).toEqual([]);
});

test("an example fits its content, unless it has a height", async ({ host, page }) => {
  await host.show(withChart("replicas: 3"));
  const example = await host.example();
  await expect(host.element().locator("pre").first()).toBeHidden();
  const before = await heightOf(page);
  await example.editor.fill(`replicas: 3\n${"# more\n".repeat(15)}`);
  await expect.poll(() => heightOf(page)).toBeGreaterThan(before + 150);
  await expect(example.page.getByRole("button", { name: "Open in playground" })).toBeInViewport({ ratio: 1 });

  await host.show(withChart("replicas: 3\nstray: 1", 'height="333"'));
  const fixed = await host.example();
  expect(await heightOf(page)).toBe(333);
  await expect(fixed.page.getByRole("button", { name: "Open in playground" })).toBeInViewport({ ratio: 1 });
});

test("an example follows the reader's theme, then the page's switch, then its attribute", async ({ host, page }) => {
  await host.show(element(block(configMap("a"))));
  const example = await host.example();
  await expectTheme(example, "light");
  await page.emulateMedia({ colorScheme: "dark" });
  await expectTheme(example, "dark");
  await page.evaluate(() => document.documentElement.setAttribute("data-theme", "light"));
  await expectTheme(example, "light");
  await host.element().evaluate((node) => node.setAttribute("theme", "dark"));
  await expectTheme(example, "dark");
});

test("attributes choose the pack, the panes and read-only", async ({ host, page }) => {
  await host.show(element(block("cluster: {nmae: demo}"), 'pack="rancher" panes="input problems limits" read-only'));
  const example = inFrame(host.element().locator("iframe"));
  await example.problem("nmae").locator(".fix").first().click();
  await expect(example.dialog.getByRole("button")).toHaveText(["Close"]);
  await page.keyboard.press("Escape");
  await expect(example.editor).toHaveAttribute("aria-readonly", "true");
  await expect(example.gauges.first()).toBeVisible();
  await expect(example.output).toHaveCount(0);
});

test("a manifest has no output pane unless it asks for one", async ({ host }) => {
  await host.show(element(block(configMap("a"))) + element(block(configMap("b")), 'panes="input output"'));
  await expect((await host.example(0)).output).toHaveCount(0);
  await expect((await host.example(1)).rendered).toContainText("name: b");
});

test("an engine that does not load is reported whatever the panes, and can be tried again", async ({ host, page }) => {
  await page.route("**/*.wasm", (route) => route.abort());
  await host.show(element(block(configMap("a")), 'panes="input limits"'));
  const example = await host.example();
  await expect(example.page.getByRole("alert")).toContainText("could not be loaded");
  await page.unroute("**/*.wasm");
  await example.page.getByRole("button", { name: "Try again" }).click();
  await expect(example.output).toHaveCount(0);
  await expect(example.page.getByRole("main")).toHaveAttribute("aria-busy", "false");
  await expect(example.page.getByRole("alert")).toHaveCount(0);
});

test("in Firefox, examples from another origin run on one engine", async ({ host }) => {
  const executablePath = process.env.FIREFOX || onPath("firefox-esr", "firefox");
  test.skip(!executablePath && process.env.REQUIRE_JUDGES !== "1", "firefox is not installed");
  host.writePage(withChart("replicas: 1") + withChart("replicas: 2"));
  const browser = await launch({ browser: "firefox", executablePath, defaultViewport: { width: 900, height: 900 } });
  try {
    const page = await browser.newPage();
    await page.goto(host.url);
    const inFrames = (read: () => unknown[]) =>
      Promise.all(page.frames().map((frame) => frame.evaluate(read).catch(() => []))).then((found) => found.flat());
    const outputs = () => [...document.querySelectorAll(".output .cm-content")].map((node) => node.textContent);
    await expect.poll(async () => (await inFrames(outputs)).sort()).toEqual(["replicas: 1", "replicas: 2"]);
    const engines = () => performance.getEntries().flatMap(({ name }) => (name.endsWith(".wasm") ? [name] : []));
    expect(await inFrames(engines)).toHaveLength(1);
  } finally {
    await browser.close();
  }
});

test("a chart comes from a URL beside the page, and later blocks are more values", async ({ host }) => {
  host.write("shop.tgz", readFileSync(shopArchive()));
  await host.show(element(block("replicaCount: 2") + block("replicaCount: 7"), 'chart="shop.tgz"'));
  await expect((await host.example()).rendered).toContainText("replicas: 7");
});

test("blocks may come in any order, make a module, or have Docusaurus's markup", async ({ host }) => {
  const lines = configMap("prism").replace(/(.*)\n/g, '<span class="token-line">$1<br></span>');
  const variable = 'variable "name" {\n  default = "from-a-variable"\n}\n';
  await host.show(
    element(chart + block("replicas: 5", "prod.yaml")) +
      element(block("locals {}\n") + block(variable), 'files="main.tf variables.tf"') +
      element(`<div>${block(lines)}<button>Copy</button></div>`),
  );
  await expect((await host.example(0)).rendered).toHaveText("replicas: 5");
  await expect((await host.example(1)).input.getByRole("button")).toHaveText(["main.tf", "variables.tf"]);
  await expect((await host.example(2)).editor.locator(".cm-line")).toHaveText(configMap("prism").split("\n"));
});

test("an example that cannot be opened keeps its code block, and says why", async ({ host }) => {
  await host.show(element(block("a: 1"), 'chart="gone.tgz"') + element(block("a: 1", "x.yaml").repeat(2)));
  for (const [n, reason] of ["gone.tgz could not be fetched", "x.yaml is already there"].entries()) {
    await expect(inFrame(host.element(n).locator("iframe")).page.getByRole("alert")).toContainText(reason);
    await expect(host.element(n).locator("iframe")).toBeVisible();
    await expect(host.element(n).locator("pre").first()).toBeVisible();
  }
});

test("an example that a page moves comes to life again", async ({ host }) => {
  await host.show(withChart("replicas: 3"));
  await host.example();
  await host.element().evaluate((node) => document.body.append(node));
  await expect((await host.example()).rendered).toHaveText("replicas: 3");
});

test("“Open in playground” carries the edits, without their secrets", async ({ host, page }) => {
  await host.show(withChart("replicas: 3"));
  const example = await host.example();
  await example.editor.fill("replicas: 8\npassword: hunter2-hunter2");
  // The new problem moves the button.
  await expect(example.problems).toHaveCount(1);
  await example.settled();
  await expect(example.trail).toContainText("password");
  const playground = await openedInPlayground(example, page);
  await expect(playground.rendered).toHaveText("replicas: 8");
  await expect(playground.editor).toContainText("password: ");
  await expect(playground.editor).not.toContainText("hunter2");
});

test("a link's chart is fetched only on a click, and a cut link says so", async ({ host, page }) => {
  const [url, body] = ["https://charts.example.com/shop-1.0.0.tgz", readFileSync(shopArchive())];
  let requests = 0;
  await page.route(url, (route) => {
    requests++;
    return route.fulfill({ body, headers: { "Access-Control-Allow-Origin": "*" } });
  });
  const link = linkTo({
    files: { "values.yaml": "replicaCount: 6" },
    options: { path: "shop", values: ["values.yaml"] },
    chart: { name: "shop", url, digest: `sha256:${createHash("sha256").update(body).digest("hex")}` },
  });
  await host.show(iframe(`?theme=dark${link}`) + iframe(link.slice(0, -20)) + iframe(`?chart=${url}`));
  const [whole, cut, bare] = [0, 1, 2].map((n) => inFrame(page.locator("iframe").nth(n)));
  await expect(cut.page.getByRole("alert")).toContainText("cut");
  await Promise.all([whole.settled(), bare.settled()]);
  await expectTheme(whole, "dark");
  const playground = await openedInPlayground(whole, page);
  await expect(playground.page.getByText(url)).toBeVisible();
  expect(requests).toBe(0);
  for (const example of [whole, bare]) await example.page.getByRole("button", { name: "Fetch the chart" }).click();
  await expect(whole.rendered).toContainText("replicas: 6");
  await expect(bare.rendered).toContainText("replicas: 1");
});

test("a frame takes an example only from its parent, at the origin in its address", async ({ host, page }) => {
  const own = new URL(host.url).origin;
  await host.show(iframe(`?host=${own}`) + iframe("?host=https://docs.example.com"));
  const send = ([name, toParent]: [string, boolean]) => {
    const example = { blocks: [["map.yaml", `name: ${name}`]], theme: "light" };
    for (const n of [1, 0]) (toParent ? parent : window)[n].postMessage(example, "*", [new MessageChannel().port1]);
  };
  await page.evaluate(() => document.body.append(document.createElement("iframe")));
  await page.mainFrame().childFrames()[2].evaluate(send, ["sibling", true]);
  await page.evaluate(send, ["parent", false]);
  await expect(inFrame(page.locator("iframe").first()).editor).toHaveText("name: parent");
  await expect(inFrame(page.locator("iframe").nth(1)).page.locator("#app")).toBeEmpty();
});

test("the manual's HTML samples and its own examples run", async ({ host, page }) => {
  const samples = manual.match(/<throughline-playground[^>]*>\s+<pre.*?<\/throughline-playground>/gs) ?? [];
  await host.show(samples.join(""));
  await expect(inFrame(host.element(0).locator("iframe")).gauges.first()).toContainText("4 / 63");
  await expect((await host.example(1)).rendered).toHaveText("replicas: 3");

  await page.goto(`${site}docs/quick-start.html`);
  await expect((await host.example(0)).problems).toContainText(["ignored/unknown"]);
  const example = await host.example(1);
  await example.problem("type/drift").locator(".fix").click();
  await example.dialog.getByRole("button", { name: "Apply" }).click();
  await expect(example.rendered).toContainText("shop:1.10");
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("the code block remains", async ({ host }) => {
    await host.show(element(block("replicas: 3")));
    await expect(host.element().getByText("replicas: 3")).toBeVisible();
  });
});
