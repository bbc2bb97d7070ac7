import type { OutputFile, Report } from "../engine/report";

/** A chart's own files and notes, and then those of its subcharts. */
export function outputsOf(report: Report | undefined): OutputFile[] {
  const depth = ({ path }: OutputFile) => path.split("/charts/").length;
  return [...(report?.files ?? []), ...(report?.notes ? [report.notes] : [])].sort((a, b) => depth(a) - depth(b));
}

export function changedPaths(before: Report | undefined, after: Report): Set<string> {
  const texts = new Map(outputsOf(before).map(({ path, text }) => [path, text]));
  const changed = texts.size === 0 ? [] : outputsOf(after).filter(({ path, text }) => texts.get(path) !== text);
  return new Set(changed.map(({ path }) => path));
}
