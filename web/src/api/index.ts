import type { Options, Report } from "../engine/report";
import { Engine } from "./engine";
import type { Files } from "./files";

export type { AbsentChart, Secret } from "../engine/links";
export type * from "../engine/report";
export type { Link, LinkChoices, Linked } from "./engine";
export type { Files };
export { Engine };

/** Gives the full report, with reasons and fixes. It starts an engine each time: keep an `Engine` for many calls. */
export async function analyze(files: Files, options: Options): Promise<Report> {
  const engine = new Engine();
  try {
    return await engine.analyze(files, options);
  } finally {
    engine.close();
  }
}
