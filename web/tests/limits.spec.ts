// Hostile input in a browser's worker, whose stack is far smaller than a native one.

import { expect } from "@playwright/test";
import { test } from "./consumer";

const nested = (open: string, core: string, close: string, depth = 9000) =>
  open.repeat(depth) + core + close.repeat(depth);
const lines = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => line(n)).join("\n");

const alone = (path: string, text: string) => ({ files: { [path]: text }, options: { path } });
const chart = (files: Record<string, string>) => ({
  files: { "c/Chart.yaml": "apiVersion: v2\nname: c\nversion: 1.0.0", "my.yaml": "", ...files },
  options: { path: "c", values: ["my.yaml"] },
});
const values = (text: string) => chart({ "my.yaml": text });
const template = (text: string, mine = "") => chart({ "c/templates/a.yaml": text, "my.yaml": mine });
const schema = (text: string) => chart({ "c/values.schema.json": text, "my.yaml": `a: ${"a".repeat(300)}` });
const hcl = (expression: string) => alone("a.tf", `locals {\n  a = ${expression}\n}\n`);
const definitions = (count: number, link: (next: string) => string, last: string) =>
  schema(`{"$ref": "#/$defs/0", "$defs": {
    ${lines(count, (n) => `"${n}": ${link(`{"$ref": "#/$defs/${n + 1}"}`)},`)} "${count}": ${last}}}`);

const [deep, large, slow] = ["input/too-deep", "input/too-large", "input/too-much-work"];

const refusals: [name: string, code: string, input: ReturnType<typeof alone>][] = [
  ["YAML lists in brackets", deep, values(`a: ${nested("[", "", "]")}`)],
  ["YAML lists with dashes", deep, values(`a:\n${"- ".repeat(9000)}a`)],
  ["YAML keys in keys", deep, values(`${"? ".repeat(9000)}a`)],
  ["a chain of aliases", deep, values(`a0: &a0 [1]\n${lines(9000, (n) => `a${n + 1}: &a${n + 1} [*a${n}]`)}`)],
  ["an alias bomb", large, values(`a0: &a0 [1]\n${lines(60, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`)}`)],
  ["a JSON file", deep, alone("a.json", `{"Resources": ${nested("[", "", "]")}}`)],
  ["nested output", deep, template(`a: ${nested("[", "", "]")}`)],
  ["fromJson", deep, template(`{{ fromJson \`${nested('{"a":', "1", "}")}\` }}`)],
  ["mustFromJson", deep, template(`{{ mustFromJson "${nested("[", "", "]")}" }}`)],
  ["fromYaml", deep, template(`{{ fromYaml "a: ${nested("[", "", "]")}" }}`)],
  ["fromToml", deep, template(`{{ fromToml "a = ${nested("[", "", "]")}" }}`)],
  ["blocks", deep, template(nested("{{ if 1 }}", "", "{{ end }}"))],
  ["parentheses", "syntax/template", template(`{{ ${nested("(", "1", ")")} }}`)],
  ["include in itself", "render/failed", template('{{ define "a" }}{{ include "a" . }}{{ end }}{{ include "a" . }}')],
  ["template in itself", deep, template('{{ define "a" }}{{ template "a" }}{{ end }}{{ template "a" }}')],
  ["tpl in itself", deep, template("{{ tpl .Values.a . }}", 'a: "{{ tpl .Values.a . }}"')],
  ["a map in itself", deep, template('{{ $_ := set .Values "x" .Values }}{{ toJson .Values }}')],
  ["a text that doubles", large, template('{{ $s := "x" }}{{ range 100 }}{{ $s = print $s $s }}{{ end }}')],
  ["repeat", large, template('{{ repeat 2000000000 "ab" }}')],
  ["until", large, template("{{ until 2000000000 }}")],
  ["an endless range", slow, template("{{ range 9999999999999 }}{{ end }}")],
  ["a pattern in a template", large, template('{{ regexMatch (repeat 30000 "(|a)") (repeat 300 "a") }}')],
  ["a pattern in a schema", "schema/broken", schema(`{"properties": {"a": {"pattern": "${"(|a)".repeat(30000)}"}}}`)],
  ["a nested schema", deep, schema(nested('{"not":', "{}", "}"))],
  ["a schema that is its own $ref", "schema/invalid", schema('{"$ref": "#"}')],
  ["a schema that doubles", "schema/broken", definitions(60, (next) => `{"allOf": [${next}, ${next}]}`, "{}")],
  ["a chain of $refs", "schema/broken", definitions(9000, (next) => next, '{"type": "string"}')],
  ["100,000 keys", large, values(lines(100_000, (n) => `k${n}: 1`))],
  ["100,000 documents", large, template("{{ range 100000 }}---\na: 1\n{{ end }}")],
  ["a million actions", large, template("{{1}}".repeat(1_000_000))],
  ["RSA keys", slow, template('{{ range 1000 }}{{ genPrivateKey "rsa" }}{{ end }}')],
  ["authorities", slow, template('{{ range 1000 }}{{ (genCA "a" 1).Key }}{{ end }}')],
  ["digests", slow, template('{{ $s := repeat 10000000 "a" }}{{ range 1000 }}{{ sha256sum $s }}{{ end }}')],
  ["HCL lists", deep, hcl(nested("[", "", "]"))],
  ["HCL operators", deep, hcl(`${"!".repeat(9000)}true`)],
  ["HCL blocks", deep, alone("a.tf", nested("a {\n", "", "}\n"))],
];

test("hostile input is refused, and one worker outlives all of it", async ({ served, page }) => {
  test.slow();
  let workers = 0;
  page.on("worker", () => workers++);
  await page.goto(served);
  const engine = await page.evaluateHandle(
    async (url) => new (await import(url)).Engine(),
    `${served}node_modules/throughline/browser/index.js`,
  );
  for (const [name, code, input] of refusals) {
    const codes = await engine.evaluate(
      (engine, { files, options }) =>
        engine
          .analyze(files, options)
          .then((report: { diagnostics: { code: string }[] }) => report.diagnostics.map(({ code }) => code), String),
      input,
    );
    expect.soft(codes, name).toContain(code);
  }
  expect(workers).toBe(1);
});
