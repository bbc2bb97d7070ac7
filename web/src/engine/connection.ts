import { encodeRequest, type Files, Reply } from "./frame";
import { startWorker } from "./module";

/** The engine's own budgets end a render long before this. */
const patienceSeconds = 20;

const status = { ok: 0, refused: 1 };

/** The worker is gone, and its workspace with it. */
export class Crash extends Error {}

interface Pending {
  resolve(reply: Reply): void;
  reject(error: Error): void;
}

/** A worker of the browser, or of Node. */
export interface Thread {
  postMessage(message: unknown, transfer: ArrayBuffer[]): void;
  terminate(): unknown;
}

/** One worker, for as long as it lives. It answers requests in order. */
export class Connection {
  readonly #worker: Thread;
  readonly #onCrash: (crash: Crash) => void;
  readonly #pending: Pending[] = [];
  #ended: Error | undefined;
  #watchdog: ReturnType<typeof setTimeout> | undefined;

  constructor(job: "engine" | "store", module: WebAssembly.Module, onCrash: (crash: Crash) => void) {
    this.#onCrash = onCrash;
    this.#worker = startWorker(job, (data) => this.#receive(data));
    this.#worker.postMessage(module, []);
  }

  request(head: object, files: Files = new Map()): Promise<Reply> {
    if (this.#ended) return Promise.reject(this.#ended);
    const frame = encodeRequest(head, files);
    this.#worker.postMessage(frame, [frame.buffer]);
    return new Promise((resolve, reject) => {
      if (this.#pending.push({ resolve, reject }) === 1) this.#watch();
    });
  }

  /** Ends the worker. Requests that wait, and any later ones, fail with `cause`. */
  close(cause: Error): void {
    this.#ended = cause;
    clearTimeout(this.#watchdog);
    this.#worker.terminate();
    for (const { reject } of this.#pending.splice(0)) reject(cause);
  }

  #receive(data: Uint8Array | string): void {
    if (this.#ended) return;
    if (typeof data === "string") {
      this.#crash(data);
      return;
    }
    const reply = new Reply(data);
    switch (reply.number()) {
      case status.ok:
        this.#pending.shift()?.resolve(reply);
        break;
      case status.refused:
        this.#pending.shift()?.reject(new Error(reply.text()));
        break;
      default:
        this.#crash(reply.text());
    }
    this.#watch();
  }

  /** A worker that hangs, or that the browser ends, sends no event. In Node, only this timer keeps the process alive. */
  #watch(): void {
    clearTimeout(this.#watchdog);
    if (this.#pending.length === 0) return;
    this.#watchdog = setTimeout(() => this.#crash(`no answer in ${patienceSeconds} seconds`), patienceSeconds * 1000);
  }

  #crash(cause: string): void {
    const crash = new Crash(cause);
    this.close(crash);
    this.#onCrash(crash);
  }
}
