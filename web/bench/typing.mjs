// typing.mjs SITE CHARTS [PATTERN]: the longest task on the page's thread while a user types and scrolls,
// with the chart in CHARTS that has the most templates, and with a long output and a long problem list.

import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { executablePath } from "../tools/chromium.mjs";
import { serve } from "../tools/server.mjs";

const budgetMs = 50;
const [site, charts, pattern = ""] = process.argv.slice(2);

const templateCount = (chart) =>
  fs.readdirSync(join(charts, chart), { recursive: true }).filter((path) => path.includes("templates")).length;
const [largest] = fs
  .readdirSync(charts)
  .filter((name) => name.match(pattern) && fs.existsSync(join(charts, name, "Chart.yaml")))
  .map((name) => ({ name, templates: templateCount(name) }))
  .sort((a, b) => b.templates - a.templates);
if (!largest) throw new Error(`No chart in ${charts} matches.`);

const long = fs.mkdtempSync(join(tmpdir(), "throughline-typing-"));
process.on("exit", () => fs.rmSync(long, { recursive: true }));
fs.mkdirSync(join(long, "templates"));
fs.writeFileSync(join(long, "Chart.yaml"), "apiVersion: v2\nname: long\nversion: 1.0.0\n");
fs.writeFileSync(
  join(long, "templates/long.yaml"),
  "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: long}\ndata:\n{{- range until (int .Values.lines) }}\n  key{{ . }}: {{ $.Values.nameOverride }}\n{{- end }}\n",
);

const strayKeys = Array.from({ length: 1000 }, (_, i) => `stray${i}: 1\n`).join("");
const defaults = fs.readFileSync(join(charts, largest.name, "values.yaml"), "utf8").replace(/^nameOverride:.*/m, "");
const cases = [
  [largest.name, join(charts, largest.name), ""],
  ["  with all of its defaults pasted", join(charts, largest.name), `${defaults}\n`],
  ["an output of 10,000 changing lines", long, "lines: 10000\n"],
  ["1,000 problems", long, `lines: 1\n${strayKeys}`],
];

/** Each task of the page's thread: its time on the clock and on the processor, in ms. */
function tasksIn(trace) {
  const { traceEvents } = JSON.parse(trace);
  const threads = traceEvents.filter(({ args }) => args?.name === "CrRendererMain");
  return traceEvents
    .filter(
      ({ name, dur, pid, tid }) =>
        name === "RunTask" && dur && threads.some((main) => main.pid === pid && main.tid === tid),
    )
    .map(({ dur, tdur = 0 }) => ({ clock: dur / 1000, processor: tdur / 1000 }));
}

async function measure(browser, url, chart, values) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(120_000);
  const settled = () => page.waitForSelector('.output[aria-busy="false"]');
  await page.goto(url);
  await page.locator("input[webkitdirectory]").first().setInputFiles(chart);
  await page.getByText("Opened the chart").waitFor();
  await page.locator(".input .cm-content").click();
  await page.keyboard.insertText(`${values}nameOverride: a`);
  await settled();

  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
  // Bursts with pauses, so that following and saving have their turn.
  for (const word of ["quick", "brown", "fox", "jumps"]) {
    await page.keyboard.type(word, { delay: 100 });
    await page.waitForTimeout(600);
  }
  await settled();
  for (const pane of [".output .editor", ".problems"]) {
    const { x, y } = await page.locator(pane).boundingBox();
    await page.mouse.move(x + 100, y + 100);
    for (let turn = 0; turn < 15; turn++) await page.mouse.wheel(0, 600);
  }
  const tasks = tasksIn(await browser.stopTracing());
  await page.close();
  if (tasks.length === 0) throw new Error("The trace has no task of the page's thread.");
  return tasks;
}

const server = await serve(site, 0);
const browser = await chromium.launch({ executablePath });
console.log(`${"longest task, ms".padEnd(44)}     clock processor`);
for (const [name, chart, values] of cases) {
  const tasks = await measure(browser, server.url, chart, values);
  const [clock, processor] = ["clock", "processor"].map((kind) =>
    tasks.reduce((most, task) => Math.max(most, task[kind]), 0),
  );
  const figures = [clock, processor].map((ms) => ms.toFixed(1).padStart(10)).join("");
  console.log(name.padEnd(44) + figures + (clock > budgetMs ? `  over ${budgetMs}` : ""));
}
await browser.close();
await server.stop();
