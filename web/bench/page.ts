// The benchmark's page: times each edit in our client and then in Helm, turn about.

import { EngineClient, type Input } from "../src/engine/client";
import type { Content } from "../src/engine/frame";
import type { Report } from "../src/engine/report";
import { planEdits } from "./edits";
import { helm } from "./helm";

const timedRounds = 3;
const templatesPerChart = 5;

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

type Chart = [path: string, data: Uint8Array][];

const decoder = new TextDecoder();
const options = { path: "chart", values: ["values.yaml"] };
const filesOf = (chart: Chart) => new Map<string, Content>(chart.map(([path, data]) => [`chart/${path}`, data]));

/** Templates that write output, spread over the chart, and then its helpers, which most of those call. */
function templatesToEdit(chart: Chart): Chart {
  const written = new Set(run.first?.report.files.map(({ spans }) => spans[0]?.template.file));
  const outputs = chart.filter(([path]) => written.has(`chart/${path}`) && !path.includes("/_"));
  const step = Math.ceil(outputs.length / templatesPerChart);
  return [...outputs.filter((_, i) => i % step === 0), ...chart.filter(([path]) => path === "templates/_helpers.tpl")];
}

async function measure(chart: Chart) {
  const loaded = await helm("load", "", chart);
  if (loaded instanceof Error) return [];
  const defaults = decoder.decode(chart.find(([path]) => path === "values.yaml")?.[1]);
  const files = filesOf(chart);

  const samples = [];
  let last = "";
  for (const [round, edits] of (await planEdits(defaults, timedRounds + 1)).entries()) {
    for (const { values, shared } of edits) {
      last = values;
      const ours = await timeOurs({ files: new Map(files.set("values.yaml", values)), options });
      const peer = await timeHelm(values);
      // The first round loads the chart and warms both up.
      if (round > 0) samples.push({ ours, peer, shared, template: false });
    }
  }
  // Helm parses every template on each render, so an edited one costs it the same.
  const templates = samples.length > 0 ? templatesToEdit(chart) : [];
  for (let round = 0; round <= timedRounds; round++) {
    for (const [path, data] of templates) {
      files.set(`chart/${path}`, `${decoder.decode(data)}\n# edit ${round}\n`);
      const ours = await timeOurs({ files: new Map(files), options });
      if (round > 0) samples.push({ ours, peer: await timeHelm(last), shared: false, template: true });
    }
  }
  return samples;
}

/** Types a new name again and again, which makes nearly every template run. */
async function keepTyping(chart: Chart, from: number, to: number): Promise<void> {
  const files = filesOf(chart);
  for (let edit = from; edit < to; edit++) {
    await timeOurs({ files: new Map(files.set("values.yaml", `nameOverride: n${edit}\nkey${edit}: 1\n`)), options });
  }
}

Object.assign(globalThis, { measure, keepTyping });
