// The longest task on the page's thread while a user types and scrolls. One over 50 ms is felt.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { defaultsOf } from "../charts.mjs";
import { atRest, newFolder, openChart, viewport, visit } from "./user.mjs";

function writeLongChart() {
  const chart = newFolder();
  mkdirSync(join(chart, "templates"));
  writeFileSync(join(chart, "Chart.yaml"), "apiVersion: v2\nname: long\nversion: 1.0.0\n");
  writeFileSync(
    join(chart, "templates/long.yaml"),
    "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: long}\ndata:\n{{- range until (int .Values.lines) }}\n  key{{ . }}: {{ $.Values.nameOverride }}\n{{- end }}\n",
  );
  return chart;
}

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
  const context = await browser.newContext({ viewport });
  const { page } = await visit(context, url);
  await openChart(page, chart, `${values}nameOverride: a`);

  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
  // Bursts with pauses, so that following and saving have their turn.
  for (const word of ["quick", "brown", "fox"]) {
    await page.keyboard.type(word, { delay: 100 });
    await page.waitForTimeout(400);
  }
  await atRest(page);
  for (const pane of [".output .editor", ".problems"]) {
    const { x, y } = await page.locator(pane).boundingBox();
    await page.mouse.move(x + 100, y + 100);
    for (let turn = 0; turn < 15; turn++) await page.mouse.wheel(0, 600);
  }
  const tasks = tasksIn(await browser.stopTracing());
  await context.close();
  if (tasks.length === 0) throw new Error("The trace has no task of the page's thread.");
  const longest = (kind) => Math.round(tasks.reduce((most, task) => Math.max(most, task[kind]), 0));
  return { clock: longest("clock"), processor: longest("processor") };
}

export async function longestTasks(browser, url, chart) {
  const rows = {};
  const defaults = defaultsOf(chart).replace(/^nameOverride:.*/m, "");
  rows[chart.name] = await measure(browser, url, chart.path, "");
  rows["the same, with all of its defaults pasted"] = await measure(browser, url, chart.path, `${defaults}\n`);
  const long = writeLongChart();
  const strayKeys = Array.from({ length: 1000 }, (_, i) => `stray${i}: 1\n`).join("");
  rows["an output of 10,000 changing lines"] = await measure(browser, url, long, "lines: 10000\n");
  rows["1,000 problems"] = await measure(browser, url, long, `lines: 1\n${strayKeys}`);
  return rows;
}
