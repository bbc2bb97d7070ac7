// From the start of a navigation to its result, on loopback. A profile on disk has the caches that a user's has.

import { chromium } from "@playwright/test";
import { executablePath } from "../../tools/chromium.mjs";
import { mediansOf } from "../samples.mjs";
import { newFolder, openChart, outputText, settledOutput, viewport, visit } from "./user.mjs";

const rounds = 3;

async function withNewProfile(action) {
  const context = await chromium.launchPersistentContext(newFolder(), { executablePath, viewport });
  const result = await action(context);
  await context.close();
  return result;
}

/** The tab is closed afterwards, so that the next one finds no engine in memory. */
async function timesOf(context, url) {
  const { page, times } = await visit(context, url, [outputText, settledOutput]);
  await page.close();
  return times;
}

export function timeFirstVisit(url) {
  return mediansOf(rounds, async () => {
    const [shown, whole] = await withNewProfile((context) => timesOf(context, url));
    return { "to the example's output": shown, "to the engine's full report": whole };
  });
}

export function timeReturns(url, chart) {
  return withNewProfile(async (context) => {
    const { page } = await visit(context, url);
    await openChart(page, chart.path, "nameOverride: z");
    await page.getByRole("button", { name: "Share", exact: true }).click();
    const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await page.close();
    return mediansOf(rounds, async () => ({
      "a return visit, to the saved work's output": (await timesOf(context, url))[0],
      "a link with the chart in it, to its output": (await timesOf(context, link))[0],
    }));
  });
}
