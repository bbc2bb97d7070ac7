import { appendFileSync, cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";
import { writeServiceWorker } from "../tools/offline.mjs";
import { serve } from "../tools/server.mjs";
import { App } from "./app";

/** A copy of the site with a server of its own, to change and to stop. */
interface Host {
  url: string;
  folder: string;
  stop(): Promise<void>;
}

const test = base.extend<{ host: Host }>({
  host: async ({ context }, use, info) => {
    const folder = info.outputPath("host/deep/er");
    cpSync(process.env.SITE_FOLDER as string, folder, { recursive: true });
    const server = await serve(info.outputPath("host"), 0);
    const url = `${server.url}deep/er/`;
    const requested: string[] = [];
    context.on("request", (request) => requested.push(request.url()));
    await use({ url, folder, stop: server.stop });
    await server.stop();
    rmSync(folder, { recursive: true });
    // These include the service worker's own.
    expect(requested.filter((address) => !address.startsWith(url))).toEqual([]);
  },
});

test.use({ serviceWorkers: "allow" });

async function visit(page: Page, url: string) {
  await page.goto(url);
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
}

/** Makes a newer release, in which two files with fixed names differ. */
async function release({ folder }: Host, title = "Newer") {
  const index = join(folder, "index.html");
  writeFileSync(index, readFileSync(index, "utf8").replace(/<title>\w+/, `<title>${title}`));
  appendFileSync(join(folder, "icon.svg"), "<!--newer-->");
  await writeServiceWorker(folder);
}

const hasNewerIcon = (page: Page) =>
  page.evaluate(async () => (await (await fetch("icon.svg")).text()).includes("newer"));

test("after one visit, the playground and the manual work offline", async ({ page, host }) => {
  await visit(page, host.url);
  await host.stop();
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
  const app = new App(page);
  await page.reload();
  await expect(app.rendered).toBeVisible();
  await app.paste("typed: offline");
  await app.saved();

  await page.goto(`${host.url}docs/quick-start.html`);
  await page.locator("throughline-playground").first().scrollIntoViewIfNeeded();
  const example = page.locator("throughline-playground iframe").first().contentFrame();
  await expect(example.getByRole("region", { name: "Problems" }).getByRole("listitem").first()).toBeVisible();
  await page.getByRole("searchbox").fill("secrets");
  await expect(page.locator("#results a").first()).toBeVisible();
});

test("an update waits for the older release's pages, and then comes whole", async ({ page, context, host }) => {
  await visit(page, host.url);
  const other = await context.newPage();
  await other.goto(`${host.url}docs/`);
  await release(host);
  await page.reload();
  await expect(page.getByRole("status")).toContainText("A newer Throughline is ready");
  await page.reload();
  await expect(new App(page).rendered).toBeVisible();
  await expect(page).toHaveTitle("Throughline");
  expect(await hasNewerIcon(page)).toBe(false);

  await other.close();
  await page.reload({ waitUntil: "commit" });
  await expect(page).toHaveTitle("Newer");
  expect(await hasNewerIcon(page)).toBe(true);
  expect(await page.evaluate(() => caches.keys())).toHaveLength(1);
});

test("one reload brings a newer release, unless the user has begun to work", async ({ page, context, host }) => {
  await visit(page, host.url);
  await release(host);
  await page.reload({ waitUntil: "commit" });
  await expect(page).toHaveTitle("Newer");

  await context.addInitScript(() => addEventListener("DOMContentLoaded", () => dispatchEvent(new Event("keydown"))));
  await release(host, "Newest");
  await page.reload();
  await expect(page.getByRole("status")).toContainText("A newer Throughline is ready");
  await new App(page).paste("typed: on");
  await new App(page).saved();
  await expect(page).toHaveTitle("Newer");
});

test("a release that is only half uploaded is not taken", async ({ page, host }) => {
  await visit(page, host.url);
  const icon = readFileSync(join(host.folder, "icon.svg"));
  await release(host);
  writeFileSync(join(host.folder, "icon.svg"), icon);
  const outcome = await page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing as ServiceWorker;
    await new Promise((changed) => worker.addEventListener("statechange", changed));
    return worker.state;
  });
  expect(outcome).toBe("redundant");
  await page.reload();
  await expect(page).toHaveTitle("Throughline");
});

test("a page that only embeds stores nothing, and gets nothing from the store", async ({ page, host }) => {
  const embedding = '<script src="embed.js"></script><throughline-playground><pre>a: 1</pre></throughline-playground>';
  writeFileSync(join(host.folder, "blog.html"), embedding);
  const read = async () => {
    await page.goto(`${host.url}blog.html`);
    await expect(page.frameLocator("throughline-playground iframe").getByRole("textbox").first()).toBeVisible();
  };
  await read();
  expect(await page.evaluate(() => navigator.serviceWorker.getRegistrations())).toEqual([]);

  await visit(page, `${host.url}docs/diagnostics.html`);
  const stored: string[] = [];
  page.on("response", (response) => response.fromServiceWorker() && stored.push(response.url()));
  await read();
  expect(stored).toEqual([]);
});

test("a site that is taken down lets go of its address", async ({ page, host }) => {
  await visit(page, host.url);
  rmSync(join(host.folder, "sw.js"));
  writeFileSync(join(host.folder, "index.html"), "<title>Something else</title>");
  await expect(async () => {
    await page.reload();
    await expect(page).toHaveTitle("Something else", { timeout: 1000 });
  }).toPass();
});
