import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, stop } from "esbuild";
import { readExamples } from "./examples.mjs";
import { readPackTitles } from "./packs.mjs";

const web = fileURLToPath(new URL("..", import.meta.url));
const goRoot = execFileSync("go", ["env", "GOROOT"], { encoding: "utf8" }).trim();

// Its process can outlive this one, and then holds a pipe open.
process.on("exit", stop);

/** Bundles one entry point into `outdir`, and returns the written names by extension. */
export async function bundle(entry, outdir, options = {}) {
  const { metafile } = await build({
    absWorkingDir: web,
    entryPoints: [entry],
    outdir,
    entryNames: "[name]-[hash]",
    bundle: true,
    minify: true,
    target: "es2022",
    alias: { "go:wasm_exec": join(goRoot, "lib/wasm/wasm_exec.js") },
    metafile: true,
    logLevel: "warning",
    ...options,
  });
  return Object.fromEntries(Object.keys(metafile.outputs).map((path) => [path.split(".").pop(), basename(path)]));
}

/** Bundles an entry point that uses the engine's client, with the worker and `wasm` beside it. */
export async function bundleWithEngine(entry, wasm, outdir) {
  const data = readFileSync(wasm);
  const wasmName = `engine-${createHash("sha256").update(data).digest("hex").slice(0, 12)}.wasm`;
  mkdirSync(outdir, { recursive: true });
  writeFileSync(join(outdir, wasmName), data);
  const worker = await bundle("src/engine/worker.ts", outdir);
  const constants = {
    ENGINE_WASM: wasmName,
    ENGINE_BYTES: data.length,
    ENGINE_WORKER: worker.js,
    EXAMPLES: readExamples(),
    PACK_TITLES: readPackTitles(),
  };
  const define = Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]));
  return { ...(await bundle(entry, outdir, { format: "esm", define })), wasm: wasmName };
}
