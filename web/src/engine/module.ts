// How a browser gets the engine and a worker. The package's Node build has api/node/module.ts in its place.

import type { Thread } from "./connection";

let compiled: Promise<WebAssembly.Module> | undefined;

/** Downloads and compiles the engine once for all of a page's workers. After a failure, the next call tries again. */
export function loadEngine(progress?: (fraction: number) => void, source = download): Promise<WebAssembly.Module> {
  compiled ??= source(progress).catch((error) => {
    compiled = undefined;
    throw error;
  });
  return compiled;
}

/** `receive` gets each reply, or the cause of the worker's death. */
export function startWorker(job: string, receive: (data: Uint8Array | string) => void): Thread {
  const worker = new Worker(new URL(ENGINE_WORKER, import.meta.url), { name: job });
  worker.onmessage = ({ data }) => receive(data);
  worker.onerror = (event) => {
    event.preventDefault();
    receive(event.message || "its script could not be loaded");
  };
  return worker;
}

async function download(progress?: (fraction: number) => void): Promise<WebAssembly.Module> {
  const response = await fetch(new URL(ENGINE_WASM, import.meta.url));
  let received = 0;
  const counter = new WritableStream<Uint8Array>({
    write(chunk) {
      received += chunk.length;
      progress?.(received / ENGINE_BYTES);
    },
  });
  // The browser caches compiled code only for the response itself, so a copy is counted.
  const counted = response.clone().body?.pipeTo(counter);
  return (await Promise.all([WebAssembly.compileStreaming(response), counted]))[0];
}
