import { Connection, Crash } from "./connection";
import type { Content, Files, Reply } from "./frame";
import type { Fix, Options, Preview, Report } from "./report";

/** Everything that a report depends on. It is never changed, only replaced. */
export interface Input {
  files: Files;
  options: Options;
}

export interface Result {
  /** What the report describes, which the user may have edited since. */
  input: Input;
  report: Report;
}

export interface Listener {
  /** Results come in the order of their inputs; the second phase repeats an input. */
  result(result: Result): void;
  /** Both phases are over for the newest input. */
  settled(input: Input): void;
  /** The worker died, and the client is starting another. */
  restarted(cause: string): void;
  /** The client gave up on the newest input. It goes on at the next `submit`. */
  failed(message: string): void;
}

/**
 * Keeps a worker's report in step with the newest input. One analysis is in
 * flight at a time, so edits coalesce behind it and results cannot cross. The
 * caller owns every file, so a new worker needs nothing from a dead one.
 */
export class EngineClient {
  readonly #listener: Listener;
  #module: Promise<WebAssembly.Module> | undefined;
  #connection: Promise<Connection> | undefined;
  #working = false;
  /** The newest input, until its first phase is sent. */
  #waiting: Input | undefined;
  /** What the worker holds, and the last report that it sent. */
  #held: Input | undefined;
  #report: Report | undefined;
  #crashedOn: Input | undefined;

  constructor(listener: Listener) {
    this.#listener = listener;
  }

  submit(input: Input): void {
    this.#waiting = input;
    if (!this.#working) void this.#work();
  }

  async kinds(): Promise<string[]> {
    return (await this.#request({ op: "kinds" })).json();
  }

  /** Tries a fix of the last result. */
  async preview(fix: Fix): Promise<Preview> {
    return (await this.#request({ op: "preview", fix })).json();
  }

  /** The last result's documents, as `throughline render` prints them. */
  async manifests(): Promise<string> {
    return (await this.#request({ op: "manifests" })).text();
  }

  /** Finds the chart among dropped files, and unpacks it if it is an archive. */
  async locate(files: Files): Promise<{ path: string; files: Files } | undefined> {
    const reply = await this.#request({ op: "locate" }, files);
    return reply.flag() ? { path: reply.text(), files: reply.files() } : undefined;
  }

  async decode(content: Content): Promise<string> {
    if (typeof content === "string") return content;
    return (await this.#request({ op: "decode" }, new Map([["", content]]))).text();
  }

  async #work(): Promise<void> {
    this.#working = true;
    while (this.#waiting) {
      const input = this.#waiting;
      this.#waiting = undefined;
      try {
        await this.#analyze(input);
        await this.#refine(input);
      } catch (error) {
        this.#recover(input, error);
      }
    }
    this.#working = false;
  }

  async #analyze(input: Input): Promise<void> {
    const connection = await this.#connect();
    const changed = this.#held && changedFiles(this.#held.files, input.files);
    // A request that fails may leave the workspace half written.
    this.#held = undefined;
    const head = { op: changed ? "update" : "analyze", options: input.options };
    const reply = await connection.request(head, changed ?? input.files);
    this.#held = input;
    this.#publish(input, reply);
  }

  /** Asks for one step at a time, so that an edit drops the rest. */
  async #refine(input: Input): Promise<void> {
    let done = false;
    while (!done && !this.#waiting) {
      const reply = await this.#request({ op: "refine" });
      done = reply.flag();
      if (reply.flag()) this.#publish(input, reply);
    }
    if (!this.#waiting) this.#listener.settled(input);
  }

  #publish(input: Input, reply: Reply): void {
    this.#report = reply.report(this.#report);
    this.#listener.result({ input, report: this.#report });
  }

  /** An input gets one more try on a new worker, so one that always crashes cannot loop. */
  #recover(input: Input, error: unknown): void {
    if (this.#waiting) return;
    if (!(error instanceof Crash)) {
      this.#listener.failed(messageOf(error));
    } else if (this.#crashedOn === input) {
      this.#listener.failed(`The engine stopped twice on this input (${error.message}).`);
    } else {
      this.#crashedOn = input;
      this.#waiting = input;
    }
  }

  async #request(head: object, files?: Files): Promise<Reply> {
    return (await this.#connect()).request(head, files);
  }

  #connect(): Promise<Connection> {
    this.#module ??= WebAssembly.compileStreaming(fetch(new URL(ENGINE_WASM, import.meta.url)));
    this.#connection ??= this.#module.then(
      (module) => new Connection(new URL(ENGINE_WORKER, import.meta.url), module, (crash) => this.#lost(crash)),
      (error) => {
        this.#module = this.#connection = undefined;
        throw new Error(`The engine could not be loaded (${messageOf(error)}).`);
      },
    );
    return this.#connection;
  }

  #lost(crash: Crash): void {
    const held = this.#held;
    this.#connection = this.#held = undefined;
    this.#listener.restarted(crash.message);
    // Fixes need the new worker to hold what the page shows.
    if (held && !this.#working && this.#crashedOn !== held) {
      this.#crashedOn = held;
      this.submit(held);
    }
  }
}

/** The files whose content differs, or nothing when the two do not have the same paths. */
function changedFiles(before: Files, after: Files): Files | undefined {
  if (before.size !== after.size) return undefined;
  const changed = new Map<string, Content>();
  for (const [path, content] of after) {
    if (!before.has(path)) return undefined;
    if (before.get(path) !== content) changed.set(path, content);
  }
  return changed;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
