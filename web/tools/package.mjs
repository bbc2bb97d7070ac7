// package.mjs WASM DIR: writes the npm package's tarball to DIR, and prints its path.

import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { bundle } from "./bundle.mjs";
import { writeNotices } from "./notices.mjs";

const [wasm, destination] = process.argv.slice(2).map((path) => resolve(path));
const web = fileURLToPath(new URL("..", import.meta.url));
const stage = fs.mkdtempSync(join(tmpdir(), "throughline-package-"));
process.on("exit", () => fs.rmSync(stage, { recursive: true }));

// Users' bundlers find the worker and the engine by these literals in `new URL(…, import.meta.url)`.
const define = {
  ENGINE_WASM: '"./engine.wasm"',
  ENGINE_WORKER: '"./worker.js"',
  ENGINE_BYTES: `${fs.statSync(wasm).size}`,
};
const browser = { entryNames: "[name]", format: "esm", minify: false, define };

const nodeModule = {
  name: "node-module",
  setup: (build) => build.onResolve({ filter: /^\.\/module$/ }, () => ({ path: join(web, "src/api/node/module.ts") })),
};
const node = {
  ...browser,
  platform: "node",
  define: { ...define, ENGINE_WASM: '"../browser/engine.wasm"' },
  plugins: [nodeModule],
};

function writeDeclarations(folder) {
  const flags = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--outDir", folder];
  execFileSync("npx", ["tsc", "-p", "src/api", ...flags], { cwd: web, stdio: "inherit" });
  // Node's resolution wants the extension that the source leaves out.
  for (const name of fs.readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".d.ts"))) {
    const path = join(folder, name);
    fs.writeFileSync(path, fs.readFileSync(path, "utf8").replace(/(from |import\()"(\.[^"]+)"/g, '$1"$2.js"'));
  }
}

await Promise.all([
  bundle("src/api/index.ts", join(stage, "browser"), browser),
  bundle("src/engine/worker.ts", join(stage, "browser"), { ...browser, format: "iife" }),
  bundle("src/embed/element.ts", join(stage, "browser"), browser),
  bundle("src/api/index.ts", join(stage, "node"), node),
  bundle("src/api/node/files.ts", join(stage, "node"), node),
  bundle("src/engine/worker.ts", join(stage, "node"), { ...node, inject: ["./src/api/node/globals.ts"] }),
]);
writeDeclarations(join(stage, "types"));
fs.copyFileSync(wasm, join(stage, "browser/engine.wasm"));
fs.copyFileSync(join(web, "src/api/manifest.json"), join(stage, "package.json"));
fs.copyFileSync(join(web, "../docs/js-api.md"), join(stage, "README.md"));
fs.copyFileSync(join(web, "../LICENSE"), join(stage, "LICENSE"));
writeNotices(stage);

fs.mkdirSync(destination, { recursive: true });
const packed = execFileSync("npm", ["pack", "--json", "--pack-destination", destination], { cwd: stage });
console.log(join(destination, JSON.parse(packed)[0].filename));
