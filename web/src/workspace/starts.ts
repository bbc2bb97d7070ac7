// The workspaces that need no input from the user.

import type { Bundle } from "../engine/bundle";
import type { Files } from "../engine/frame";
import { valuesPath } from "./workspace";

export const examples = EXAMPLES.map(({ title, failure, files, options }) => ({
  name: title,
  failure,
  files: new Map(files) as Files,
  options,
}));

export const blank: Bundle = { name: "Untitled", files: new Map([[valuesPath, ""]]), options: { path: valuesPath } };

export const scratchTemplate = "scratch/templates/snippet.yaml";

export const scratch: Bundle = {
  name: "Scratch",
  files: new Map([
    [valuesPath, "name: world\nports: [80, 443]\n"],
    ["scratch/Chart.yaml", "apiVersion: v2\nname: scratch\nversion: 0.1.0\n"],
    [
      scratchTemplate,
      'greeting: {{ printf "hello, %s" .Values.name | quote }}\nports:\n{{- range .Values.ports }}\n  - {{ . }}\n{{- end }}\n',
    ],
  ]),
  options: { path: "scratch", values: [valuesPath] },
};

const starts = [blank, scratch, ...examples];

/** Whether this is a start that the user has not changed. */
export function isUntouched({ name, files, options }: Bundle): boolean {
  return starts.some((start) => start.name === name && start.files === files && start.options === options);
}
