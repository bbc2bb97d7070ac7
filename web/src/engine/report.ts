// The JSON forms of package core's types, which documents them.

export interface Options {
  path: string;
  values?: string[];
  set?: string[];
  setString?: string[];
  setJson?: string[];
  release?: string;
  namespace?: string;
  kubeVersion?: string;
  apiVersions?: string[];
  crds?: string[];
  pack?: string;
}

export interface Report {
  kind: string;
  rendered: boolean;
  /** A file is the same object from one report to the next while it is unchanged. */
  files: OutputFile[];
  documents?: OutputDocument[];
  notes?: OutputFile;
  diagnostics: Diagnostic[];
  gauges: Gauge[];
}

export interface OutputDocument {
  path: string;
  start: number;
  end: number;
  hook?: boolean;
}

export interface OutputFile {
  path: string;
  text: string;
  spans: Span[];
}

/** `start` and `end` count UTF-8 bytes. */
export interface Span {
  start: number;
  end: number;
  pointers: string[];
  sources: string[];
  template: { file: string; line: number };
  literal: boolean;
}

export type Severity = "error" | "warning" | "hint";

export interface Diagnostic {
  code: string;
  severity: Severity;
  message: string;
  pointer?: string;
  at: Location;
  related: Related[];
  fixes: Fix[];
}

/** Lines and columns start at 1, and columns count code points. */
export interface Location {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  excerpt?: string;
}

export interface Related {
  message: string;
  at: Location;
  pointer?: string;
  output?: boolean;
}

export interface Fix {
  title: string;
  safe: boolean;
  edits: { file: string; start: number; end: number; text: string; utf8?: boolean }[];
}

export interface Preview {
  /** The new text of each edited file. */
  files: Record<string, string>;
  inputDiff: string;
  outputDiff: string;
}

export interface Gauge {
  id: string;
  subject: string;
  used: number;
  max: number;
  unit: string;
  estimated?: boolean;
  parts: { pointer: string; file: string; size: number; line: number }[];
}
