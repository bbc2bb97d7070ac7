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
  const run = (method, files) => engine[method]({ ...chart, ...files }, { path, values: ["mine.yaml"] });
  const named = (serial) => ({ "mine.yaml": `nameOverride: shop-${serial}\n` });
  const { rendered } = await run("analyze", named(0));
  if (!rendered) throw new Error(`${path} does not render with its defaults.`);
  const times = { cold: [performance.now()] };

  const template = Object.keys(chart).findLast(
    (name) => name.startsWith(`${path}/templates/`) && /\.ya?ml$/.test(name),
  );
  const edited = (serial) => ({ [template]: `${Buffer.from(chart[template])}\n# ${serial}\n` });
  const edits = {
    render: (serial) => run("render", named(serial)),
    analyze: (serial) => run("analyze", named(serial)),
    template: (serial) => run("render", { ...edited(serial), ...named(0) }),
    "template, with a typo": (serial) => run("render", { ...edited(serial), "mine.yaml": "nameOveride: shop\n" }),
  };
  for (const [column, edit] of Object.entries(edits)) {
    times[column] = [];
    for (let serial = 1; serial <= 30; serial++) {
      const start = performance.now();
      await edit(serial);
      times[column].push(performance.now() - start);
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
