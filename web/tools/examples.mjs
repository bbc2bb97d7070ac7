import { readFileSync } from "node:fs";
import { parse } from "yaml";

const read = (path) => readFileSync(new URL(`../src/examples/${path}`, import.meta.url), "utf8");

/** The entries of src/examples/index.yaml, each with its files' texts by the paths that they open under. */
export function readExamples() {
  return parse(read("index.yaml")).map((entry) => ({
    ...entry,
    files: entry.files.map((path) => [path.slice(path.indexOf("/") + 1), read(path)]),
  }));
}
