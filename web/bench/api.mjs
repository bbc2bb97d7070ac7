// api.mjs TARBALL CHART...: times the npm package in Node, on each chart folder.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";

const [tarball, ...charts] = process.argv.slice(2).map((path) => resolve(path));
const cwd = mkdtempSync(join(tmpdir(), "throughline-bench-"));
process.on("exit", () => rmSync(cwd, { recursive: true }));
execFileSync("npm", ["install", "--offline", "--no-audit", "--prefix", cwd, tarball]);

/** Runs in a new process, whose clock starts with it. Most templates read nameOverride, so caches help least. */
async function measure(root, path) {
  const { Engine } = await import("throughline");
  const { readFiles } = await import("throughline/files");
  const engine = new Engine();
  const chart = await readFiles(root, [path]);
  const edit = (method, serial) =>
    engine[method]({ ...chart, "mine.yaml": `nameOverride: shop-${serial}\n` }, { path, values: ["mine.yaml"] });
  if (!(await edit("analyze", 0)).rendered) throw new Error(`${path} does not render.`);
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

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const rows = {};
for (const chart of charts) {
  const script = `await (${measure})(...${JSON.stringify([dirname(chart), basename(chart)])})`;
  const run = () => JSON.parse(execFileSync(process.execPath, ["--input-type=module", "--eval", script], { cwd }));
  const runs = [run(), run(), run()];
  const column = (name) => [`${name} ms`, Number(median(runs.flatMap((times) => times[name])).toFixed(1))];
  rows[basename(chart)] = Object.fromEntries(Object.keys(runs[0]).map(column));
}
console.table(rows);
