import type { Page } from "@playwright/test";
import { expect, site, test } from "./app";

declare const gate: { sent: string[]; hold?: string; release(): void };

/** Records the page's requests for analysis, and holds back the kind that `gate.hold` names, with all that follows it. */
function installGate() {
  const post = Worker.prototype.postMessage as (message: unknown) => void;
  let held: { worker: Worker; messages: unknown[] } | undefined;
  const release = () => {
    for (const message of held?.messages ?? []) post.call(held?.worker, message);
    held = undefined;
  };
  Object.assign(globalThis, { gate: { sent: [], release } });
  Worker.prototype.postMessage = function (this: Worker, message: unknown) {
    const op = message instanceof Uint8Array && /"op":"(\w+)"/.exec(new TextDecoder().decode(message))?.[1];
    if (op && ["analyze", "update", "refine"].includes(op)) gate.sent.push(op);
    if (op && op === gate.hold) held ??= { worker: this, messages: [] };
    if (held?.worker === this) held.messages.push(message);
    else post.call(this, message);
  };
}

const hold = (page: Page, op?: string) => page.evaluate((hold) => void Object.assign(gate, { hold, sent: [] }), op);
const release = (page: Page) => page.evaluate(() => gate.release());
const sent = (page: Page) => page.evaluate(() => gate.sent);

test.describe("a slow worker", () => {
  test.beforeEach(async ({ app, page }) => {
    await page.addInitScript(installGate);
    await app.visit();
    await app.openShop("greeting: a");
  });

  test("edits coalesce behind the one in flight, and results keep their order", async ({ app, page }) => {
    await hold(page, "update");
    await page.keyboard.type("bcdef");
    expect(await sent(page)).toEqual(["update"]);

    await release(page);
    await expect(app.rendered).toContainText(/value: ab$/);
    expect(await sent(page)).toEqual(["update", "update"]);

    await release(page);
    await app.settled();
    await expect(app.rendered).toContainText(/value: abcdef$/);
    expect((await sent(page)).filter((op) => op === "update")).toHaveLength(2);
  });

  test("a stale result puts no squiggle on newer text", async ({ app, page }) => {
    await hold(page, "update");
    await app.paste("greting: old");
    await app.paste("greeting: new");
    await release(page);
    await expect(app.problem("ignored/")).toHaveCount(1);
    await expect(app.editor.locator(".cm-lintRange")).toHaveCount(0);
    await release(page);
    await expect(app.rendered).toContainText("value: new");
    await expect(app.problems).toHaveCount(0);
  });

  test("a result for a chart that is gone is never shown", async ({ app, page }) => {
    await hold(page, "update");
    await page.keyboard.type("b");
    await app.onFile("Delete", "shop");
    await hold(page, "analyze");
    await release(page);
    await expect.poll(() => sent(page)).toEqual(["analyze"]);
    await expect(app.output).toContainText("Rendering");
    await release(page);
    await expect(app.output).toContainText("Add the chart");
  });

  test("the first result does not wait for reasons, and a keystroke drops the rest of them", async ({ app, page }) => {
    await hold(page, "refine");
    await app.paste("replicaCuont: 2\ntag: edge\nmetrics: {port: 1}\ngreeting: first");
    await expect(app.rendered).toContainText("value: first");
    await expect(app.problems).toHaveCount(3);

    await page.keyboard.type("!");
    await release(page);
    await expect(app.rendered).toContainText("value: first!");
    expect(await sent(page)).toEqual(["update", "refine", "update", "refine"]);
  });
});

test.describe("a worker that dies", () => {
  test.beforeEach(async ({ app, page }) => {
    await page.clock.install();
    await app.visit();
    await app.openShop("greeting: kept");
  });

  /** Has the engine's worker pass each request through `spoil`, an expression of `frame`. */
  const sabotage = (page: Page, spoil: string) =>
    page
      .workers()[0]
      ?.evaluate(`{ const handle = onmessage; onmessage = ({ data: frame }) => handle({ data: ${spoil} }) } 0`);

  const deaths = {
    throws: "Object.defineProperty(frame, 'length', { get() { throw new RangeError('Maximum call stack size') } })",
    exits: "Object.defineProperty(frame, 'length', { value: -1 })",
    "panics in Go": "frame.subarray(0, 2)",
  };

  for (const [how, spoil] of Object.entries(deaths)) {
    test(`one that ${how} is replaced, with the chart and text intact`, async ({ app, page }) => {
      await sabotage(page, spoil);
      await page.keyboard.type("!");
      await expect(app.notice).toContainText("was restarted");
      await expect(app.rendered).toContainText("value: kept!");
      await page.keyboard.type("?");
      await expect(app.rendered).toContainText("value: kept!?");
      await app.saved();
      await page.reload();
      await app.expectLines("greeting: kept!\\?");
    });
  }

  test("one that hangs is replaced, and the page takes edits meanwhile", async ({ app, page }) => {
    await sabotage(page, "(() => { for (;;); })()");
    await page.keyboard.type(" typing");
    await app.expectLines("greeting: kept typing");
    await page.clock.fastForward(21_000);
    await expect(app.notice).toContainText("no answer in 20 seconds");
    await expect(app.rendered).toContainText("value: kept typing");
  });
});

const outages = { "engine-*.wasm": "could not be loaded", "worker-*.js": "stopped twice" };

for (const [asset, message] of Object.entries(outages)) {
  test(`without ${asset} the page says so, keeps the text and can try again`, async ({ app, page }) => {
    await page.route(`**/${asset}`, (route) => route.fulfill({ status: 503 }));
    await page.goto(site);
    await expect(page.getByRole("alert")).toContainText(message);
    await app.paste("cloudprovider: custom\ncluster: {name: patient}");
    await expect(page.getByRole("alert")).toContainText(message);

    await page.unroute(`**/${asset}`);
    await page.getByRole("button", { name: "Try again" }).click();
    await expect(app.rendered).toContainText("patient");
    await app.saved();
  });
}

test("the first example's result shows with the progress of loading", async ({ app, page }) => {
  let letThrough = () => {};
  const allowed = new Promise<void>((resolve) => {
    letThrough = resolve;
  });
  await page.route("**/worker-*.js", (route) => allowed.then(() => route.continue()));
  await page.goto(site);
  await expect(page.getByRole("progressbar", { name: "Loading the engine" })).toHaveAttribute("value", "1");
  await expect(app.rendered).toContainText("kind: Cluster");
  const early = await app.problems.count();
  await expect(app.problems.getByRole("button", { name: /Rename/ })).toBeHidden();
  letThrough();
  await app.settled();
  await expect(app.problems).toHaveCount(early);
  await expect(app.problems.getByRole("button", { name: /Rename/ })).toBeVisible();
});
