// What the timings of the site share: a user's steps, and a clock in the page.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const viewport = { width: 1440, height: 900 };
export const outputText = ".output .cm-content";
export const settledOutput = `.output[aria-busy="false"] .cm-content`;

const work = mkdtempSync(join(tmpdir(), "throughline-bench-"));
process.on("exit", () => rmSync(work, { recursive: true }));
export const newFolder = () => mkdtempSync(join(work, "folder-"));

/** Runs in the page. `painted` gives the time just after the first frame with a match, and with `text` in it. */
function addClock() {
  globalThis.painted = (selector, text = "") =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!document.querySelector(selector)?.textContent.includes(text)) return;
        observer.disconnect();
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now());
        requestAnimationFrame(() => port2.postMessage(0));
      });
      observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
    });
}

/** Loads `url` in a new tab. `times` has the ms from the start of the navigation to the paint of each selector. */
export async function visit(context, url, selectors = [settledOutput]) {
  const page = await context.newPage();
  await page.addInitScript(`(${addClock})(); globalThis.times = ${JSON.stringify(selectors)}.map((s) => painted(s));`);
  await page.goto(url);
  return { page, times: await inTime(page.evaluate(() => Promise.all(globalThis.times))) };
}

/** The ms from the input `event` that `act` causes to the paint of a match for `selector`, with `text` in it. */
export async function timeToPaint(page, event, act, selector, text) {
  const watch = ([event, selector, text]) => {
    const began = new Promise((resolve) => addEventListener(event, resolve, { capture: true, once: true }));
    globalThis.elapsed = began.then(async ({ timeStamp }) => (await globalThis.painted(selector, text)) - timeStamp);
  };
  await page.evaluate(watch, [event, selector, text]);
  await act();
  return inTime(page.evaluate(() => globalThis.elapsed));
}

/** Playwright's `evaluate` has no time limit of its own. */
function inTime(answer) {
  const late = new Error("The page did not show what the benchmark waits for in a minute.");
  return Promise.race([answer, new Promise((_, reject) => setTimeout(reject, 60_000, late).unref())]);
}

export async function openChart(page, folder, values) {
  await page.locator("input[webkitdirectory]").first().setInputFiles(folder);
  await page.getByText("Opened the chart").waitFor();
  await setValues(page, values);
}

/** Pastes, because the browser takes minutes to insert thousands of lines as if they were typed. */
export async function setValues(page, values) {
  const editor = page.locator(".input .cm-content");
  await editor.press("ControlOrMeta+a");
  await editor.evaluate((element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, values);
  await atRest(page);
}

/** Waits until the report is whole and the work is saved. */
export async function atRest(page) {
  await page.waitForSelector('.output[aria-busy="false"]');
  await page.waitForSelector('.save-status[aria-busy="false"]', { state: "attached" });
}
