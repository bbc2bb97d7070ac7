// Plans a user's values file for a chart, and a run of edits to it. Helm alone decides what counts.

import { Document, parse } from "yaml";
import { helm } from "./helm";

const settingsPerChart = 12;
const mostCandidates = 150;
const labelMaps = ["commonLabels", "customLabels", "additionalLabels", "extraLabels", "labels", "podLabels"];

interface Setting {
  path: string[];
  base: string | number;
  /** Most templates read it, so caches help least. */
  shared: boolean;
}

export interface Edit {
  /** The whole values file after the edit. */
  values: string;
  shared: boolean;
}

/** Returns rounds of edits. Each round gives every setting a value that it has not had. */
export async function planEdits(defaults: string, rounds: number): Promise<Edit[][]> {
  const file = new ValuesFile();
  await file.start();
  const settings: Setting[] = [];
  for (const candidate of candidates(parse(defaults, { uniqueKeys: false }) ?? {})) {
    if (settings.length < settingsPerChart && (await file.edit(candidate, 1))) settings.push(candidate);
  }
  const plan: Edit[][] = [];
  for (let round = 0; round < rounds; round++) {
    const edits: Edit[] = [];
    for (const setting of settings) {
      if (await file.edit(setting, round + 2)) edits.push({ values: file.text, shared: setting.shared });
    }
    plan.push(edits);
  }
  return plan;
}

class ValuesFile {
  #document = new Document({});
  #outputLines = new Set<string>();

  get text(): string {
    return String(this.#document);
  }

  async start(): Promise<void> {
    const output = await helm("accept", this.text);
    if (typeof output === "string") this.#outputLines = new Set(output.split("\n"));
  }

  /** Keeps the edit only if Helm takes it and prints the new value: an edit with no effect is too easy. */
  async edit({ path, base }: Setting, serial: number): Promise<boolean> {
    const value = typeof base === "number" ? base + serial : `${base || "edit"}-${serial}`;
    const edited = new Document(this.#document.toJS());
    edited.setIn(path, value);
    const output = await helm("accept", String(edited));
    if (output instanceof Error) return false;
    const lines = output.split("\n");
    if (!lines.some((line) => line.includes(String(value)) && !this.#outputLines.has(line))) return false;
    this.#document = edited;
    this.#outputLines = new Set(lines);
    return true;
  }
}

function candidates(defaults: Record<string, unknown>): Setting[] {
  const labels = labelMaps.filter((name) => name in defaults && !Array.isArray(defaults[name])).slice(0, 1);
  const shared = [["nameOverride"], ...labels.map((name) => [name, "team"])];
  // Steps of the golden ratio spread any first few over the whole file.
  const spread = leaves(defaults, [])
    .filter(({ path }) => !/^(full)?nameOverride$/.test(path.join()))
    .map((setting, index) => ({ setting, order: (index * 0.6180339887) % 1 }))
    .sort((a, b) => a.order - b.order)
    .map(({ setting }) => setting);
  return [...shared.map((path) => ({ path, base: "shop", shared: true })), ...spread].slice(0, mostCandidates);
}

function leaves(value: unknown, path: string[]): Setting[] {
  if (typeof value === "number" || (typeof value === "string" && !value.includes("\n"))) {
    return [{ path, base: value, shared: false }];
  }
  if (typeof value !== "object" || value === null || Array.isArray(value)) return [];
  return Object.entries(value).flatMap(([key, child]) => leaves(child, [...path, key]));
}
