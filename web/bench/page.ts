// The benchmark's page: times each edit in our client and then in Helm, turn about.

import { EngineClient, type Input } from "../src/engine/client";
import type { Content } from "../src/engine/frame";
import type { Report } from "../src/engine/report";
import { planEdits } from "./edits";
import { helm } from "./helm";

const timedRounds = 3;

let run: { first?: { at: number; report: Report }; done(): void; fail(error: Error): void };

const client = new EngineClient({
  result({ report }) {
    run.first ??= { at: performance.now(), report };
  },
  settled: () => run.done(),
  restarted: (cause) => run.fail(new Error(cause)),
  failed: (message) => run.fail(new Error(message)),
});

/** Times the first phase. It returns after the second, which would otherwise compete with Helm. */
async function timeOurs(input: Input): Promise<number> {
  const start = performance.now();
  await new Promise<void>((done, fail) => {
    run = { done, fail };
    client.submit(input);
  });
  if (!run.first?.report.rendered) {
    throw new Error(`Helm renders these values, and we do not: ${JSON.stringify(run.first?.report.diagnostics)}`);
  }
  return run.first.at - start;
}

async function timeHelm(values: string): Promise<number> {
  const start = performance.now();
  const result = await helm("render", values);
  if (result instanceof Error) throw result;
  return performance.now() - start;
}

async function measure(chart: [path: string, data: Uint8Array][]) {
  const loaded = await helm("load", "", chart);
  if (loaded instanceof Error) return [];
  const defaults = new TextDecoder().decode(chart.find(([path]) => path === "values.yaml")?.[1]);
  const files = chart.map(([path, data]): [string, Content] => [`chart/${path}`, data]);
  const options = { path: "chart", values: ["values.yaml"] };

  const samples = [];
  for (const [round, edits] of (await planEdits(defaults, timedRounds + 1)).entries()) {
    for (const { values, shared } of edits) {
      const ours = await timeOurs({ files: new Map([...files, ["values.yaml", values]]), options });
      const peer = await timeHelm(values);
      // The first round loads the chart and warms both up.
      if (round > 0) samples.push({ ours, peer, shared });
    }
  }
  return samples;
}

Object.assign(globalThis, { measure });
