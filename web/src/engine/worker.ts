// Relays frames to Go, one a task. The first message is the compiled engine.

import { type Program, startGo } from "./go";

/** What wasm/main.go exports. Its addresses come as signed numbers. */
type Engine = {
  mem: WebAssembly.Memory;
  reserve(size: number): number;
  answer(): number;
  replyAt(): number;
};

declare function throughlineStore(request: Uint8Array, answer: (reply: Uint8Array<ArrayBuffer>) => void): void;

const askStore = (request: Uint8Array) =>
  new Promise<Uint8Array<ArrayBuffer>>((answer) => throughlineStore(request, answer));

function askEngine(program: Program, request: Uint8Array): Uint8Array<ArrayBuffer> {
  const engine = program.exports as Engine;
  const whileAlive = (result: number) => {
    if (program.hasEnded()) throw new Error("it ran out of memory or stack");
    return result;
  };
  // The memory's buffer is replaced whenever it grows.
  const bytes = (at: number, size: number) => new Uint8Array(engine.mem.buffer, at >>> 0, size);
  bytes(whileAlive(engine.reserve(request.length)), request.length).set(request);
  const size = whileAlive(engine.answer());
  return bytes(engine.replyAt(), size).slice();
}

let started: Promise<Program>;

self.onmessage = async ({ data }: MessageEvent<WebAssembly.Module | Uint8Array>) => {
  if (!(data instanceof Uint8Array)) {
    started = startGo(data);
    return;
  }
  try {
    const program = await started;
    const reply = self.name === "store" ? await askStore(data) : askEngine(program, data);
    self.postMessage(reply, { transfer: [reply.buffer] });
  } catch (error) {
    self.postMessage(error instanceof Error ? error.message : String(error));
  }
};
