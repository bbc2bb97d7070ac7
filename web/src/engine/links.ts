// Links. wasm/bridge/share.go is the other end, and package core has the format.

import type { Position } from "./assist";
import { type Bundle, type Opened, readBundle } from "./bundle";
import type { Files, Reply } from "./frame";

/** An `EngineClient` or a `Connection`. Nothing here changes the workspace that it holds. */
interface Engine {
  request(head: object, files?: Files): Promise<Reply>;
}

/** A chart that is not among a link's files. */
export interface AbsentChart {
  name?: string;
  url?: string;
  digest?: string;
}

/** A link's content, which is untrusted. While `chart` is absent, the first values file is the input. */
export interface Linked extends Bundle {
  selected?: Position;
  chart?: AbsentChart;
}

export interface Secret {
  id: string;
  why: string;
  places: { file: string; line: number }[];
  kept: boolean;
}

/** A new link, and what its reader gets. */
export interface Made extends Linked {
  /** With its `#`. When the work is too large for a link, `fault` says so instead. */
  fragment?: string;
  fault?: string;
  secrets: Secret[];
  /** Whether the input is a chart of the user's, in the link or not. */
  hasChart: boolean;
}

export interface Choices {
  /** Leaves the chart's own files out: `{}`, or with the URL and digest of its .tgz. */
  chart?: AbsentChart;
  /** The ids of secrets to leave in, from a link with the same files and `chart`. All others are replaced. */
  keep?: string[];
  selected?: Position;
}

/** Whether a fragment is meant as a link, of whatever version. */
export const isLink = (fragment: string) => /^#v\d+(\.|$)/.test(fragment);

interface Work extends Omit<Bundle, "name"> {
  /** The chart that the work's own link left out. The new link names it again. */
  absent?: AbsentChart;
}

export async function makeLink(engine: Engine, { files, options, absent }: Work, choices?: Choices): Promise<Made> {
  return withFiles(await engine.request({ op: "make-link", options, share: { ...choices, absent } }, files));
}

/** Takes a link or its fragment. It rejects, with a message for the user, one that is cut, damaged, newer or too large. */
export async function openLink(engine: Engine, link: string): Promise<Linked> {
  return withFiles(await engine.request({ op: "open-link", link }));
}

/** Unpacks the .tgz that a chart's URL gave. It rejects one that lacks the chart's digest. */
export async function openChart(engine: Engine, chart: AbsentChart, archive: Uint8Array): Promise<Opened> {
  return readBundle(await engine.request({ op: "open-chart", chart }, new Map([["", archive]])));
}

export async function digestOf(engine: Engine, archive: Uint8Array): Promise<string> {
  return (await engine.request({ op: "digest" }, new Map([["", archive]]))).text();
}

function withFiles<T extends Linked>(reply: Reply): T {
  return { ...reply.json<T>(), files: reply.files() };
}
