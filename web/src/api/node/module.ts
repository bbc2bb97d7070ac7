// How Node gets the engine and a worker. It takes the place of engine/module.ts.

import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import type * as browser from "../../engine/module";

let compiled: WebAssembly.Module | undefined;

export const loadEngine: typeof browser.loadEngine = async () => {
  compiled ??= await WebAssembly.compile(await readFile(new URL(ENGINE_WASM, import.meta.url)));
  return compiled;
};

export const startWorker: typeof browser.startWorker = (_job, receive) => {
  // Flags of the host, such as --input-type, can stop a worker from starting.
  const worker = new Worker(new URL(ENGINE_WORKER, import.meta.url), { execArgv: [] });
  worker.on("message", receive);
  worker.on("error", (error) => receive(error.message));
  worker.on("exit", () => receive("its thread ended"));
  worker.unref();
  return worker;
};
