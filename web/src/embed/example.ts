// From code blocks to a workspace. The engine says what the files are, as it does for a drop.

import type { Bundle } from "../engine/bundle";
import type { EngineClient } from "../engine/client";
import { read } from "../workspace/intake";
import { folderOf, isWithin, nameOf } from "../workspace/paths";
import { faultOfPath, newWorkspace, valuesPath, type Workspace, withChart } from "../workspace/workspace";
import type { Block, Example } from "./messages";

/** The blocks' texts by path, in their order. */
function filesOf(blocks: Block[]): Map<string, string> {
  const files = new Map<string, string>();
  for (const [index, [name, text]] of blocks.entries()) {
    const path = name ?? (index === 0 ? valuesPath : `values-${index + 1}.yaml`);
    const fault = faultOfPath([...files.keys()], path);
    if (fault) throw new Error(`A code block cannot be named “${path}”. ${fault}`);
    files.set(path, text);
  }
  return files;
}

export async function workspaceOf(engine: EngineClient, example: Example, pack?: string): Promise<Workspace> {
  if (example.chart instanceof Error) throw example.chart;
  const files = [...filesOf(example.blocks)];
  const charts = files.filter(([path]) => nameOf(path) === "Chart.yaml").map(([path]) => folderOf(path));
  // Beside a Chart.yaml that is in no folder, only the first block is the reader's.
  const inChart = files.filter(([path], index) => charts.some((chart) => (chart ? isWithin(path, chart) : index > 0)));
  const configs = await configsOf(engine, new Map(files.filter((file) => !inChart.includes(file))), pack);
  const chartFiles = example.chart ? await read(example.chart) : new Map(inChart);
  if (chartFiles.size === 0) return newWorkspace(configs);
  const chart = await engine.open(chartFiles);
  if (chart.role !== "chart") throw new Error("The chart attribute must name a .tgz or .zip with a Chart.yaml in it.");
  return withChart(newWorkspace(configs), chart);
}

/** The first file is the input. The others are more values, definitions of kinds, or the rest of a module. */
async function configsOf(engine: EngineClient, files: Map<string, string>, pack?: string): Promise<Bundle> {
  if (files.size === 0) files.set(valuesPath, "");
  const [path = valuesPath, ...rest] = files.keys();
  const opened = rest.length > 0 ? await engine.open(files) : undefined;
  if (opened?.role === "workspace") return opened;
  const values = rest.filter((other) => opened?.options.values?.includes(other));
  return { name: path, files, options: { path, values, pack } };
}
