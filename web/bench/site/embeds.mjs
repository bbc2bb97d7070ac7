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

const cases = [
  { name: "one", count: 1, height: 900 },
  { name: "ten, on a screen of 900 pixels", count: 10, height: 900 },
  { name: "ten, all on the screen", count: 10, height: 10_000 },
];

/** Runs in the page. An example hides its code block when it has a result. */
function timeWhenLive(someOrEvery) {
  const all = [...document.querySelectorAll("throughline-playground")];
  const onScreen = all.filter((one) => one.getBoundingClientRect().top < innerHeight);
  return onScreen[someOrEvery]((one) => one.shadowRoot?.querySelector("slot").hidden) && performance.now();
}

async function timePage(browser, address, height) {
  const page = await browser.newPage({ viewport: { width: 900, height } });
  await page.goto(address);
  const timeOf = async (which) => (await page.waitForFunction(timeWhenLive, which, { polling: 20 })).jsonValue();
  const [first, last] = await Promise.all([timeOf("some"), timeOf("every")]);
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
  for (const { name, count, height } of cases) {
    writeFileSync(join(folder, "index.html"), `<script async src="${url}embed.js"></script>${example.repeat(count)}`);
    rows[name] = await mediansOf(rounds, () => timePage(browser, host.url, height));
  }
  await host.stop();
  return rows;
}
