// The JSON forms of the types in core/editor.go, which documents them.

import type { Location, Related } from "./report";

export interface Position {
  file: string;
  line: number;
  column: number;
}

interface OutputLines {
  path: string;
  lines: number[];
}

export interface Trail {
  name: string;
  outputs: OutputLines[];
  switch?: { on: boolean; outputs: OutputLines[]; adds: number; diff: string };
}

export interface Origin {
  values: Related[];
  templates: Location[];
}

export interface Completion {
  column: number;
  options: { label: string; insert: string; detail: string; description: string }[];
}

export interface About {
  name: string;
  description: string;
  default: string;
  effective: string;
  allowed: string[] | null;
}

export interface Comparison {
  diff: string;
  stopped: string[];
  started: string[];
}

/** What each question about a position gets. */
export interface Answers {
  follow: Trail;
  back: Origin;
  complete: Completion;
  describe: About | null;
}
