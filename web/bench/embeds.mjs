// embeds.mjs SITE: the time for a page of one embed, and of ten, to show every result on a first visit.

import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { executablePath } from "../tools/chromium.mjs";
import { serve } from "../tools/server.mjs";

const rounds = 5;
const values = fs.readFileSync(new URL("../src/examples/rancher/values.yaml", import.meta.url), "utf8");
const example = `<throughline-playground><pre>${values.replace(/[&<]/g, (mark) => `&#${mark.charCodeAt(0)};`)}</pre></throughline-playground>`;

const folder = fs.mkdtempSync(join(tmpdir(), "throughline-embeds-"));
process.on("exit", () => fs.rmSync(folder, { recursive: true }));
const [site, host] = await Promise.all([serve(process.argv[2], 0), serve(folder, 0)]);
const browser = await chromium.launch({ executablePath });

async function secondsFor(count) {
  fs.writeFileSync(
    join(folder, "index.html"),
    `<script async src="${site.url}embed.js"></script>${example.repeat(count)}`,
  );
  // Tall enough that every example starts at once.
  const page = await browser.newPage({ viewport: { width: 900, height: 10_000 } });
  await page.goto(host.url);
  await page.waitForFunction(() =>
    [...document.querySelectorAll("throughline-playground")].every(
      (one) => one.shadowRoot?.querySelector("slot").hidden,
    ),
  );
  const elapsed = await page.evaluate(() => performance.now());
  for (const frame of await page.locator("throughline-playground iframe").all()) {
    await frame.contentFrame().locator(".output .cm-content").waitFor();
  }
  await page.close();
  return elapsed / 1000;
}

for (const count of [1, 10]) {
  const times = [];
  while (times.length < rounds) times.push(await secondsFor(count));
  const sorted = times.sort((a, b) => a - b).map((time) => time.toFixed(1));
  console.log(`${count} on the page: median ${sorted[rounds >> 1]} s, from ${sorted[0]} to ${sorted.at(-1)}`);
}
await Promise.all([browser.close(), site.stop(), host.stop()]);
