// A page of one embed, and of ten, on another site.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serve } from "../../tools/server.mjs";
import { mediansOf } from "../samples.mjs";
import { newFolder } from "./user.mjs";

const rounds = 3;
const values = readFileSync(new URL("../../src/examples/rancher/values.yaml", import.meta.url), "utf8");
const escaped = values.replace(/[&<]/g, (mark) => `&#${mark.charCodeAt(0)};`);
const example = `<throughline-playground><pre>${escaped}</pre></throughline-playground>`;

/** Runs in the page. An example hides its code block when it has a result. */
function timeWhenLive(count) {
  const slots = [...document.querySelectorAll("throughline-playground")].map((one) => one.shadowRoot?.firstChild);
  return slots.filter((slot) => slot?.hidden).length >= count && performance.now();
}

async function timePage(browser, address, count) {
  // Tall enough that every example is on the screen.
  const page = await browser.newPage({ viewport: { width: 900, height: 10_000 } });
  await page.goto(address);
  const timeOf = async (live) => (await page.waitForFunction(timeWhenLive, live, { polling: 10 })).jsonValue();
  const [first, last] = await Promise.all([timeOf(1), timeOf(count)]);
  for (const frame of await page.locator("throughline-playground iframe").all()) {
    await frame.contentFrame().locator(".output .cm-content").waitFor();
  }
  await page.close();
  return { first, last };
}

export async function timeEmbeds(browser, url) {
  const folder = newFolder();
  const host = await serve(folder, 0);
  const rows = {};
  for (const count of [1, 10]) {
    writeFileSync(join(folder, "index.html"), `<script async src="${url}embed.js"></script>${example.repeat(count)}`);
    rows[`${count} on the page`] = await mediansOf(rounds, () => timePage(browser, host.url, count));
  }
  await host.stop();
  return rows;
}
