import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { expect } from "@playwright/test";
import { build } from "esbuild";
import { readExamples } from "../tools/examples.mjs";
import { inRepo, test } from "./consumer";

const documented = [...readFileSync(inRepo("docs/js-api.md"), "utf8").matchAll(/^```js\n(.*?)^```/gms)].map(
  ([, code]) => code as string,
);
const isForPage = (code: string) => code.includes("throughline/element");

const prelude = `
  import assert from "node:assert/strict";
  import { Engine } from "throughline";
  import { readFiles } from "throughline/files";
  const engine = new Engine();
  const options = { path: "shop", values: ["values.yaml"] };
  const files = await readFiles(".", ["shop", "values.yaml"]);
  const withValues = (values) => ({ ...files, "values.yaml": values });
  const replicas = (count) => withValues("replicaCount: " + count);
  const shows = (report, count) => assert.equal(report.notes.text, "The shop runs " + count + " replicas.\\n");
`;

test("the manual's examples print what they say", ({ consumer }) => {
  const scripts = documented.filter((code) => !isForPage(code));
  expect(scripts.length).toBeGreaterThan(0);
  for (const code of scripts) {
    expect(stripVTControlCharacters(consumer.node(code))).toBe(code.match(/(?<=^\/\/ ).*\n/gm)?.join(""));
  }
});

for (const module of ["nodenext", "preserve"]) {
  test(`the manual's examples type-check with module ${module}, and wrong calls do not`, ({ consumer }) => {
    const wrong = `import { analyze } from "throughline";
      // @ts-expect-error
      const report = await analyze({}, { values: [] });
      // @ts-expect-error
      report.diagnostics[0].at.line.trim();`;
    const files = [...documented, wrong].map((code, index) => {
      consumer.write(`example-${index}.ts`, code);
      return `example-${index}.ts`;
    });
    const compilerOptions = { module, target: "es2022", strict: true, noEmit: true, skipLibCheck: false, types: [] };
    consumer.write("tsconfig.json", JSON.stringify({ compilerOptions, files }));
    expect(consumer.run(inRepo("web/node_modules/.bin/tsc"))).toBe("");
  });
}

test("each of the playground's examples gets the CLI's report", ({ consumer }) => {
  const examples = readExamples();
  consumer.write("examples.json", JSON.stringify(examples));
  const reports = consumer.node(`${prelude}
    import { spawnSync } from "node:child_process";
    import * as fs from "node:fs";
    import { dirname } from "node:path";
    for (const { files, options } of JSON.parse(fs.readFileSync("examples.json"))) {
      const cwd = fs.mkdtempSync("example-");
      for (const [path, text] of files) {
        fs.mkdirSync(dirname(cwd + "/" + path), { recursive: true });
        fs.writeFileSync(cwd + "/" + path, text);
      }
      const values = (options.values ?? []).flatMap((file) => ["-f", file]);
      const args = ["render", options.path, ...values, "--format", "json"];
      const cli = spawnSync(${JSON.stringify(inRepo("bin/throughline"))}, args, { cwd, maxBuffer: 1 << 28 });
      console.log(JSON.stringify([await engine.analyze(await readFiles(cwd), options), JSON.parse(cli.stdout)]));
    }`);
  // The CLI leaves out a span's empty fields.
  const sparse = (key: string, value: unknown[] | boolean) =>
    ["pointers", "sources", "literal"].includes(key) && `${value}`.match(/^(false)?$/) ? undefined : value;
  const lines = reports.trim().split("\n");
  expect(lines).toHaveLength(examples.length);
  for (const line of lines) {
    const [api, cli] = JSON.parse(line, sparse);
    expect(api).toEqual(cli);
  }
});

// Each script must also end by itself, though it leaves its engine open.
const inNode: Record<string, string> = {
  "calls that overlap get their own reports": `
    const reports = await Promise.all([engine.render(replicas(1), options), engine.analyze(replicas(2), options),
      engine.render(replicas(3), options), engine.render(replicas(3), options)]);
    [1, 2, 3, 3].forEach((count, index) => shows(reports[index], count));`,
  "a caller may change its files, options and report": `
    const mine = replicas(4);
    const first = engine.render(mine, options);
    mine["values.yaml"] = "replicaCount: 5";
    shows(await first, 4);
    (await first).files.length = 0;
    shows(await engine.render(mine, options), 5);
    options.set = ["replicaCount=6"];
    shows(await engine.render(mine, options), 6);`,
  "a fix keeps UTF-16 and CRLF": `
    const saved = (key) => new Uint8Array(Buffer.from("\\ufeffcloudprovider: custom\\r\\n" + key + ":\\r\\n  name: a # é\\r\\n", "utf16le"));
    const { diagnostics } = await engine.analyze({ "a.yaml": saved("clustre") }, { path: "a.yaml", pack: "rancher" });
    const fix = diagnostics.find(({ code }) => code === "ignored/unknown").fixes[0];
    assert.deepEqual(await engine.applyFix({ "a.yaml": saved("clustre") }, fix), { "a.yaml": saved("cluster") });`,
  "wrong calls are refused in plain words, and the engine goes on": `
    await assert.rejects(engine.analyze(files, { path: "./shop" }), /"..shop" is not a plain relative path/);
    await assert.rejects(engine.analyze({ "/a": "" }, options), /".a" is not a plain relative path/);
    await assert.rejects(engine.analyze(files, { path: "shops" }), /shops: file does not exist/);
    await assert.rejects(engine.analyze(withValues({ a: 1 }), options), /values.yaml must be a string/);
    await assert.rejects(engine.openLink("#v1.AAAA"), /cut short|damaged/);
    shows(await engine.analyze(replicas(2), options), 2);`,
  "closing rejects what waits, and what comes later": `
    await engine.render(files, options);
    const waiting = engine.analyze(replicas(2), options);
    await null;
    engine.close();
    await assert.rejects(waiting, /closed/);
    await assert.rejects(engine.render(files, options), /closed/);`,
  "a worker that dies is replaced, and one that always dies is given up": `
    let worker, doomed = false;
    process.on("worker", (started) => { worker = started; if (doomed) worker.terminate(); });
    await engine.analyze(files, options);
    const first = worker;
    worker.terminate();
    shows(await engine.analyze(replicas(2), options), 2);
    assert.notEqual(worker, first);
    doomed = true;
    worker.terminate();
    await assert.rejects(engine.analyze(replicas(3), options), /stopped twice/);
    doomed = false;
    shows(await engine.analyze(replicas(4), options), 4);`,
};

for (const [name, script] of Object.entries(inNode)) {
  test(`in Node, ${name}`, ({ consumer }) => {
    expect(consumer.node(`${prelude}${script} console.log("done");`)).toBe("done\n");
  });
}

const inPage = (from: string) => `
  import { Engine } from "${from}";
  const engine = new Engine();
  const files = { "a.yaml": "cloudprovider: custom\\nclustre: {name: a}" };
  const { diagnostics } = await engine.analyze(files, { path: "a.yaml", pack: "rancher" });
  const fixed = await engine.applyFix(files, diagnostics.find(({ code }) => code === "ignored/unknown").fixes[0]);
  document.body.append(fixed["a.yaml"]);`;

const policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; connect-src 'self'";
const pageOf = (script: string) =>
  `<meta http-equiv="Content-Security-Policy" content="${policy}"><script type="module" src="${script}"></script>`;

test("as plain modules, it runs in a worker under the manual's policy", async ({ consumer, served, page }) => {
  consumer.write("plain.js", inPage("./node_modules/throughline/browser/index.js"));
  consumer.write("plain.html", pageOf("plain.js"));
  await page.goto(`${served}plain.html`);
  await expect(page.locator("body")).toContainText("cluster: {name: a}");
  expect(page.workers()).toHaveLength(1);
});

test("bundled, it runs and defines the element", async ({ consumer, served, page }) => {
  const outdir = join(consumer.folder, "bundled");
  consumer.write("app.js", documented.filter(isForPage).join("") + inPage("throughline"));
  await build({ entryPoints: [join(consumer.folder, "app.js")], bundle: true, format: "esm", outdir });
  for (const name of ["worker.js", "engine.wasm"]) {
    cpSync(join(consumer.folder, "node_modules/throughline/browser", name), join(outdir, name));
  }
  consumer.write("bundled.html", pageOf("bundled/app.js"));
  await page.goto(`${served}bundled.html`);
  await expect(page.locator("body")).toContainText("cluster: {name: a}");
  expect(await page.evaluate(() => Boolean(customElements.get("throughline-playground")))).toBe(true);
});
