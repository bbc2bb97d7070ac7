// api.mjs TARBALL CHARTS [PATTERN]: times the npm package in Node, for each chart folder in CHARTS whose name matches.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const [tarball, charts, pattern = ""] = process.argv.slice(2);
const cwd = mkdtempSync(join(tmpdir(), "throughline-bench-"));
process.on("exit", () => rmSync(cwd, { recursive: true }));
execFileSync("npm", ["install", "--offline", "--no-audit", "--prefix", cwd, resolve(tarball)]);

/** Runs in a new process, whose clock starts with it. Most templates read nameOverride, so caches help least. */
async function measure(root, path) {
  const { Engine } = await import("throughline");
  const { readFiles } = await import("throughline/files");
  const engine = new Engine();
  const chart = await readFiles(root, [path]);
  const edit = (method, serial) =>
    engine[method]({ ...chart, "mine.yaml": `nameOverride: shop-${serial}\n` }, { path, values: ["mine.yaml"] });
  const { rendered } = await edit("analyze", 0);
  const times = { cold: [performance.now()], render: [], analyze: [] };
  for (const method of ["render", "analyze"]) {
    for (let serial = 1; serial <= 30; serial++) {
      const start = performance.now();
      await edit(method, serial);
      times[method].push(performance.now() - start);
    }
  }
  console.log(JSON.stringify(rendered && times));
}

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const rows = {};
for (const chart of readdirSync(charts).sort()) {
  if (!chart.match(pattern) || !existsSync(join(charts, chart, "Chart.yaml"))) continue;
  const script = `await (${measure})(...${JSON.stringify([resolve(charts), chart])})`;
  const run = () => JSON.parse(execFileSync(process.execPath, ["--input-type=module", "--eval", script], { cwd }));
  const runs = [run(), run(), run()];
  if (!runs[0]) {
    console.log(`Skipped ${chart}: it does not render with its defaults.`);
    continue;
  }
  const column = (name) => [`${name} ms`, Number(median(runs.flatMap((times) => times[name])).toFixed(1))];
  rows[chart] = Object.fromEntries(Object.keys(runs[0]).map(column));
}
console.table(rows);
