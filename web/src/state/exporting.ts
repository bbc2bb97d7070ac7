// The ways out: the clipboard and downloads.

import type { Content } from "../engine/frame";
import { outputsOf } from "./outputs";
import type { Playground } from "./playground";

export function download(name: string, content: Content): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content as BlobPart], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function copy(playground: Playground, what: string, text: string | Promise<string>): Promise<void> {
  return playground.attempt(async () => {
    await navigator.clipboard.writeText(await text);
    playground.notice.value = { text: `Copied ${what}.` };
  });
}

export function downloadOutputs(playground: Playground): Promise<void> {
  return playground.attempt(async () => {
    const files = new Map(outputsOf(playground.output.value).map(({ path, text }) => [path, text]));
    download("output.zip", await playground.engine.zip(files));
  });
}

export function exportWorkspace(playground: Playground): Promise<void> {
  return playground.attempt(async () => {
    const workspace = playground.workspace.value;
    download(`${workspace.name}.zip`, await playground.engine.export(workspace));
  });
}
