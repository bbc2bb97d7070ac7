import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The chart folders in `folder` whose names match. */
export function chartsIn(folder, pattern = "") {
  return readdirSync(folder)
    .sort()
    .map((name) => ({ name, path: join(folder, name) }))
    .filter(({ name, path }) => name.match(pattern) && existsSync(join(path, "Chart.yaml")));
}

/**
 * Of the charts that have nameOverride, which the benchmarks edit, those with the fewest and the most templates.
 * With none, it is the chart beside this file.
 */
export function smallestAndLargest(charts) {
  const templates = ({ path }) =>
    readdirSync(path, { recursive: true }).filter((name) => name.includes("templates")).length;
  const sorted = charts
    .filter((chart) => /^nameOverride:/m.test(defaultsOf(chart)))
    .toSorted((a, b) => templates(a) - templates(b));
  if (sorted.length === 0) return chartsIn(fileURLToPath(new URL(".", import.meta.url)));
  return sorted.filter((_, index) => index === 0 || index === sorted.length - 1);
}

export function defaultsOf({ path }) {
  const file = join(path, "values.yaml");
  return existsSync(file) ? readFileSync(file, "utf8") : "";
}
