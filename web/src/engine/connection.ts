import { encodeRequest, type Files, Reply } from "./frame";

/** The engine's own budgets end a render long before this. */
const patienceSeconds = 20;

const status = { ok: 0, refused: 1 };

/** The worker is gone, and its workspace with it. */
export class Crash extends Error {}

interface Pending {
  resolve(reply: Reply): void;
  reject(error: Error): void;
}

/** One worker, for as long as it lives. It answers requests in order. */
export class Connection {
  readonly #worker: Worker;
  readonly #onCrash: (crash: Crash) => void;
  readonly #pending: Pending[] = [];
  #watchdog: ReturnType<typeof setTimeout> | undefined;

  constructor(job: "engine" | "store", module: WebAssembly.Module, onCrash: (crash: Crash) => void) {
    this.#onCrash = onCrash;
    this.#worker = new Worker(new URL(ENGINE_WORKER, import.meta.url), { name: job });
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#crash(event.message || "its script could not be loaded");
    };
    this.#worker.postMessage(module);
  }

  request(head: object, files: Files = new Map()): Promise<Reply> {
    const frame = encodeRequest(head, files);
    this.#worker.postMessage(frame, [frame.buffer]);
    return new Promise((resolve, reject) => {
      if (this.#pending.push({ resolve, reject }) === 1) this.#watch();
    });
  }

  #receive(data: Uint8Array | string): void {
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

  /** A worker that hangs, or that the browser ends, sends no event. */
  #watch(): void {
    clearTimeout(this.#watchdog);
    if (this.#pending.length === 0) return;
    this.#watchdog = setTimeout(() => this.#crash(`no answer in ${patienceSeconds} seconds`), patienceSeconds * 1000);
  }

  #crash(cause: string): void {
    clearTimeout(this.#watchdog);
    this.#worker.onmessage = null;
    this.#worker.onerror = null;
    this.#worker.terminate();
    const crash = new Crash(cause);
    this.#onCrash(crash);
    for (const { reject } of this.#pending.splice(0)) reject(crash);
  }
}
