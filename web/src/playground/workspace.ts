import type { Input } from "../engine/client";
import type { Content, Files } from "../engine/frame";
import exampleText from "./example.yaml";

/** The file that the user types or pastes into. With a chart, it holds the chart's values. */
export const pastedPath = "values.yaml";

/** The user's work. It is never changed, only replaced, so undo is keeping the old one. */
export interface Workspace {
  files: Files;
  /** The chart's folder or archive among `files`. */
  chart?: string;
  /** Overrides the detected kind. */
  pack?: string;
}

export const example = pastedOnly(exampleText);

export function pastedOnly(text: string): Workspace {
  return { files: new Map([[pastedPath, text]]) };
}

export function pastedText(workspace: Workspace): string {
  return workspace.files.get(pastedPath) as string;
}

export function isBlank(workspace: Workspace): boolean {
  return workspace.files.size === 1 && pastedText(workspace).trim() === "";
}

export function withFiles(workspace: Workspace, files: Iterable<[string, Content]>): Workspace {
  return { ...workspace, files: new Map([...workspace.files, ...files]) };
}

/** Replaces any chart, and keeps the pasted values unless they are the example's. */
export function withChart(workspace: Workspace, chart: string, files: Files): Workspace {
  const text = pastedText(workspace);
  return { ...withFiles(pastedOnly(text === exampleText ? "" : text), files), chart };
}

export function inputOf(workspace: Workspace): Input {
  const { files, chart, pack } = workspace;
  if (chart === undefined) return { files, options: { path: pastedPath, pack } };
  return { files, options: { path: chart, values: pastedText(workspace).trim() ? [pastedPath] : [] } };
}
