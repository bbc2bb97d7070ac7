// run.mjs ENGINE_WASM HELM_WASM CHARTS [PATTERN]: times one edited value, in Chromium,
// for each chart folder in CHARTS whose name matches PATTERN.

import * as fs from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, relative, sep } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { bundle, bundleWithEngine } from "../tools/bundle.mjs";
import { executablePath } from "../tools/chromium.mjs";
import { serve } from "../tools/server.mjs";
import { chartsIn, smallestAndLargest } from "./charts.mjs";
import { median } from "./samples.mjs";

const [engineWasm, helmWasm, folder, pattern] = process.argv.slice(2);
const charts = chartsIn(folder, pattern);
const work = fs.mkdtempSync(join(tmpdir(), "throughline-bench-"));
process.on("exit", () => fs.rmSync(work, { recursive: true }));

function filesIn(folder) {
  return fs
    .readdirSync(folder, { recursive: true })
    .map((path) => join(folder, path))
    .filter((path) => fs.statSync(path).isFile())
    .map((path) => [relative(folder, path).replaceAll(sep, "/"), new Uint8Array(fs.readFileSync(path))]);
}

function medians(samples) {
  const [ours, peer] = ["ours", "peer"].map((side) => median(samples.map((sample) => sample[side])));
  return { ours, peer, ratio: peer / ours };
}

const times = (ratio) => (Number.isNaN(ratio) ? "-" : `${ratio.toFixed(1)}x`);
const printRow = (name, ...cells) => console.log(name.padEnd(44) + cells.map((c) => `${c}`.padStart(10)).join(""));

const isolation = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };
const keepMemory = `{ const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (...args) => (globalThis.instance = await instantiate(...args)); }`;

/** Uses a new page, so that the worker has held no other chart. */
async function printMemory(page, { name, path }) {
  const edits = 2000;
  await page.reload();
  const files = filesIn(path);
  const sizes = [];
  for (let done = 0; done < edits; done += edits / 4) {
    await page.evaluate((args) => globalThis.keepTyping(...args), [files, done, done + edits / 4]);
    const worker = page.workers().findLast((each) => !each.url().includes("helm"));
    sizes.push(Math.round((await worker.evaluate(() => globalThis.instance.exports.mem.buffer.byteLength)) / 2 ** 20));
  }
  console.log(`The worker's memory with ${name}, after each ${edits / 4} edits: ${sizes.join(", ")} MiB`);
}

async function printTimes() {
  const names = await bundleWithEngine("bench/page.ts", engineWasm, work);
  await bundle("bench/helm-worker.ts", work, { entryNames: "[name]" });
  fs.copyFileSync(helmWasm, join(work, "helm.wasm"));
  fs.writeFileSync(join(work, "index.html"), `<script type="module" src="${names.js}"></script>`);
  const server = await serve(work, 0);
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage();
  // Helm would fetch a schema's remote references.
  await page.context().route(
    (url) => !url.href.startsWith(server.url),
    (route) => route.abort(),
  );
  // A page that is isolated gets a clock of 5 microseconds, not 100.
  await page.context().route(`${server.url}{,*.js}`, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, headers: { ...response.headers(), ...isolation } });
  });
  await page.context().route(`${server.url}worker-*.js`, async (route) => {
    const response = await route.fetch();
    await route.fulfill({
      headers: { ...response.headers(), ...isolation },
      body: keepMemory + (await response.text()),
    });
  });
  await page.goto(server.url);
  if (!(await page.evaluate(() => crossOriginIsolated))) throw new Error("The page did not get a precise clock.");

  console.log(`Chromium ${browser.version()}, ${cpus().length} x ${cpus()[0].model}`);
  printRow("chart", "edits", "Helm ms", "ours ms", "ratio", "shared", "template");
  const results = [];
  for (const { name, path } of charts) {
    try {
      const samples = await page.evaluate((files) => globalThis.measure(files), filesIn(path));
      if (samples.length === 0) {
        printRow(name, " skipped: no edit that Helm takes and prints");
        continue;
      }
      const { ours, peer, ratio } = medians(samples.filter((sample) => !sample.template));
      const template = medians(samples.filter((sample) => sample.template)).ratio;
      const shared = medians(samples.filter((sample) => sample.shared)).ratio;
      printRow(name, samples.length, peer.toFixed(2), ours.toFixed(2), times(ratio), times(shared), times(template));
      results.push({ name, ratio, shared, template });
    } catch (error) {
      printRow(name, ` FAILED: ${error.message.slice(0, 400)}`);
      process.exitCode = 1;
    }
  }
  await printMemory(page, smallestAndLargest(charts).at(-1));
  await browser.close();
  await server.stop();
  if (results.length === 0) throw new Error(`No chart in ${folder} could be timed.`);

  const worst = results.reduce((a, b) => (b.ratio < a.ratio ? b : a));
  const overall = (column) => times(median(results.map((row) => row[column]).filter((ratio) => !Number.isNaN(ratio))));
  console.log(`\nMedian of ${results.length} charts: ${overall("ratio")}`);
  console.log(`Worst: ${times(worst.ratio)} (${worst.name})`);
  console.log(`Median for nameOverride and labels alone ("shared"): ${overall("shared")}`);
  console.log(`Median for one edited template: ${overall("template")}`);
}

async function printSizes() {
  const site = join(work, "site");
  await bundleWithEngine("src/playground/main.tsx", engineWasm, site);
  const kilobytes = (extension) => {
    const files = filesIn(site).filter(([path]) => path.endsWith(extension));
    return Math.round(files.reduce((sum, [, data]) => sum + brotliCompressSync(data).length, 0) / 1000);
  };
  console.log(`Brotli: ${kilobytes(".wasm")} KB of WebAssembly, ${kilobytes(".js")} KB of script`);
}

await printTimes();
await printSizes();
