// api.mjs TARBALL CHARTS [PATTERN]: times the npm package in Node, on the smallest and the largest chart that match.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { chartsIn, smallestAndLargest } from "./charts.mjs";
import { median, mediansOf } from "./samples.mjs";

const [tarball, charts, pattern] = process.argv.slice(2);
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
  if (!rendered) throw new Error(`${path} does not render with its defaults.`);
  const times = { cold: [performance.now()], render: [], analyze: [] };
  for (const method of ["render", "analyze"]) {
    for (let serial = 1; serial <= 30; serial++) {
      const start = performance.now();
      await edit(method, serial);
      times[method].push(performance.now() - start);
    }
  }
  console.log(JSON.stringify(times));
}

const rows = {};
for (const { name, path } of smallestAndLargest(chartsIn(charts, pattern))) {
  const script = `await (${measure})(...${JSON.stringify([resolve(path, ".."), name])})`;
  rows[name] = await mediansOf(3, () => {
    const times = JSON.parse(execFileSync(process.execPath, ["--input-type=module", "--eval", script], { cwd }));
    return Object.fromEntries(Object.entries(times).map(([column, samples]) => [column, median(samples)]));
  });
}
console.log("The JS API in Node, ms");
console.table(rows);
