// Relays frames to Go, one a task. The first message is the compiled engine.

import { startGo } from "./go";

/** Set by wasm/main.go. It returns nothing when the program has ended. */
declare function throughline(request: Uint8Array): Uint8Array<ArrayBuffer> | undefined;
declare function throughlineStore(request: Uint8Array, answer: (reply: Uint8Array<ArrayBuffer>) => void): void;

const askStore = (request: Uint8Array) =>
  new Promise<Uint8Array<ArrayBuffer>>((answer) => throughlineStore(request, answer));

let started: Promise<void>;

self.onmessage = async ({ data }: MessageEvent<WebAssembly.Module | Uint8Array>) => {
  if (!(data instanceof Uint8Array)) {
    started = startGo(data);
    return;
  }
  try {
    await started;
    const reply = self.name === "store" ? await askStore(data) : throughline(data);
    if (!reply) throw new Error("it ran out of memory or stack");
    self.postMessage(reply, { transfer: [reply.buffer] });
  } catch (error) {
    self.postMessage(error instanceof Error ? error.message : String(error));
  }
};
