// Text to paste elsewhere. It is made from a link's content, so its secrets are already out.

import type { Content } from "../engine/frame";
import type { Made } from "../engine/links";
import type { Diagnostic } from "../engine/report";
import { configsOf, isSingleFile, valuesPath } from "../workspace/workspace";

const textOf = (content: Content | undefined) =>
  typeof content === "string" ? content : new TextDecoder().decode(content);

/** A blank line would end the HTML in a Markdown page, and HTML drops carriage returns. */
const escaped = (text: string) => text.replace(/[&<>"\r]|\n(?=[ \t]*\n)/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** The element's blocks: the configs first, and a module's files without their folder. */
function blocksOf(made: Made): [path: string, text: string][] {
  const configs = configsOf(made);
  const isModule = !made.hasChart && !isSingleFile(made);
  const nameOf = (path: string) => (isModule ? path.replace(`${made.options.path}/`, "") : path);
  const paths = new Set([...(configs.length > 0 || isModule ? configs : [valuesPath]), ...made.files.keys()]);
  return [...paths].map((path) => [nameOf(path), textOf(made.files.get(path))]);
}

/** What the element has no way to hold, if this work needs it. */
export function beyondElement(made: Made): string | undefined {
  const { path, values, pack, ...rest } = made.options;
  if (Object.keys(rest).length > 0) return "the release name and the other options";
  if (made.chart && !made.chart.url) return "values without their chart";
  const blocks = blocksOf(made);
  if (blocks.some(([, text]) => /[\0\ufffd]/.test(text))) return "binary files";
  if (!made.hasChart && blocks.some(([name]) => name.includes("/"))) return "files in subfolders";
  return undefined;
}

export function embedSnippet(made: Made, base: string): string {
  const attributes = Object.entries({ pack: made.options.pack, chart: made.chart?.url }).map(([name, value]) =>
    value ? ` ${name}="${escaped(value)}"` : "",
  );
  return [
    `<script src="${escaped(base)}embed.js" async></script>`,
    `<throughline-playground${attributes.join("")}>`,
    ...blocksOf(made).map(([path, text]) => `<pre data-file="${escaped(path)}"><code>${escaped(text)}</code></pre>`),
    "</throughline-playground>\n",
  ].join("\n");
}

export function frameSnippet({ fragment }: Made, base: string): string {
  const source = escaped(`${base}embed.html${fragment}`);
  return `<iframe src="${source}" title="Throughline example" width="100%" height="480" loading="lazy"></iframe>\n`;
}

/** More backticks than any run of them in the text, so that it cannot end its own quoting. */
function backticksFor(text: string, atLeast: number): string {
  const runs: string[] = text.match(/`+/g) ?? [];
  return "`".repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), atLeast));
}

function inline(text: string): string {
  const ticks = backticksFor(text, 1);
  const padding = ticks.length > 1 ? " " : "";
  return ticks + padding + text.replace(/\s/g, " ") + padding + ticks;
}

function fenced(path: string, text: string): string {
  const fence = backticksFor(text, 3);
  const language = /\.(ya?ml|json|tf)$/.exec(path)?.[1] ?? "";
  return `${inline(path)}\n\n${fence}${language}\n${text.replace(/\n?$/, "\n")}${fence}`;
}

/** Problems go by their codes alone: a message may quote a secret. */
export function bugReport(made: Made, link: string | undefined, problems: Diagnostic[]): string {
  const configs = configsOf(made);
  const paths = configs.length > 0 || made.hasChart ? configs : [...made.files.keys()];
  const codes = [...new Set(problems.map(({ code }) => inline(code)))];
  const parts = [
    link && `[Open this in Throughline](<${link}>)`,
    made.hasChart && `Chart: ${inline(made.chart?.url ?? made.name)}`,
    ...paths.map((path) => fenced(path, textOf(made.files.get(path)))),
    `Throughline reports ${codes.join(", ") || "no problems"}.`,
    made.secrets.some(({ kept }) => !kept) && "Secrets are replaced by random stand-ins.",
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
