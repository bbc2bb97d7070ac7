// Hosts scripts/helm-peer, with the same garbage collector settings as our engine.

import { startGo } from "../src/engine/go";

declare const helm: Record<string, (...args: unknown[]) => string | Error>;

const started = WebAssembly.compileStreaming(fetch("helm.wasm")).then(startGo);

self.onmessage = async ({ data: [method, ...args] }: MessageEvent<[string, ...unknown[]]>) => {
  await started;
  self.postMessage(helm[method]?.(...args));
};
