// site.mjs SITE CHARTS [PATTERN]: times what a user of the built site waits for, in Chromium.

import { chromium } from "@playwright/test";
import { executablePath } from "../tools/chromium.mjs";
import { serve } from "../tools/server.mjs";
import { chartsIn, smallestAndLargest } from "./charts.mjs";
import { timeActions } from "./site/actions.mjs";
import { timeEmbeds } from "./site/embeds.mjs";
import { longestTasks } from "./site/tasks.mjs";
import { timeFirstVisit, timeReturns } from "./site/visits.mjs";

const [site, folder, pattern] = process.argv.slice(2);
const charts = smallestAndLargest(chartsIn(folder, pattern));
const { url, stop } = await serve(site, 0);
const browser = await chromium.launch({ executablePath });

function print(title, rows) {
  console.log(title);
  console.table(rows);
}

print("A first visit, ms", await timeFirstVisit(url));
for (const chart of charts) {
  print(`With ${chart.name}, ms`, { ...(await timeActions(browser, url, chart)), ...(await timeReturns(url, chart)) });
}
print(
  "A first visit to a page with embeds, ms until the first result on screen and the last",
  await timeEmbeds(browser, url),
);
print("The page's longest task while typing and scrolling, ms", await longestTasks(browser, url, charts.at(-1)));
await Promise.all([browser.close(), stop()]);
