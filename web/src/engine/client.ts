import type { Answers, Comparison, Position } from "./assist";
import { type Bundle, type Opened, readBundle } from "./bundle";
import { changedFiles } from "./changes";
import { Connection, Crash } from "./connection";
import type { Content, Files, Reply } from "./frame";
import { loadEngine } from "./module";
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
  /** How much of the engine has been downloaded, from 0 to 1. */
  loading?: (fraction: number) => void;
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
  #connection: Promise<Connection> | undefined;
  #working = false;
  /** The newest input, until its first phase is sent. */
  #waiting: Input | undefined;
  /** What the worker holds, and the last report that it sent. */
  #held: Input | undefined;
  #report: Report | undefined;
  #crashedOn: Input | undefined;
  /** Questions wait here, so that none gets ahead of an edit. */
  readonly #questions: (() => void)[] = [];

  constructor(listener: Listener) {
    this.#listener = listener;
  }

  submit(input: Input): void {
    this.#waiting = input;
    if (!this.#working) void this.#work();
  }

  /** Ends the worker for good. What waits for it fails. */
  close(): void {
    const closed = new Error("The engine is closed.");
    this.#connection?.then((connection) => connection.close(closed)).catch(() => {});
    this.#connection = Promise.reject(closed);
    this.#connection.catch(() => {});
  }

  async kinds(): Promise<string[]> {
    return (await this.request({ op: "kinds" })).json();
  }

  /** Tries a fix of the last result. */
  async preview(fix: Fix): Promise<Preview> {
    return (await this.request({ op: "preview", fix })).json();
  }

  /** The new bytes of each file that a fix edits, in that file's own encoding. */
  async apply(fix: Fix, files: Files): Promise<Files> {
    return (await this.request({ op: "apply", fix }, files)).files();
  }

  /** The last result's documents, as `throughline render` prints them. */
  async manifests(): Promise<string> {
    return (await this.request({ op: "manifests" })).text();
  }

  /** Says what dropped files are, and unpacks an archive. */
  async open(files: Files): Promise<Opened> {
    return readBundle(await this.request({ op: "open" }, files));
  }

  /** A workspace as a .zip that `open` takes. */
  async export({ name, options, files }: Bundle): Promise<Uint8Array> {
    return (await this.request({ op: "export", name, options }, files)).bytes();
  }

  async zip(files: Files): Promise<Uint8Array> {
    return (await this.request({ op: "zip" }, files)).bytes();
  }

  /** A built-in pack as the files of a chart folder. */
  async packFiles(name: string): Promise<Files> {
    return (await this.request({ op: "pack", name })).files();
  }

  /** Asks about a place in the newest input, once that has had its first phase. */
  async ask<Op extends keyof Answers>(op: Op, at: Position): Promise<Answers[Op]> {
    return (await this.#whenCurrent({ op, at })).json();
  }

  /** The text of an input that is inside a pack or an archive. */
  async source(file: string): Promise<string> {
    return (await this.#whenCurrent({ op: "source", at: { file } })).text();
  }

  /** The newest result, in a form that only `compare` reads. */
  async snapshot(): Promise<Uint8Array> {
    return (await this.#whenCurrent({ op: "snapshot" })).bytes();
  }

  async compare(snapshot: Uint8Array): Promise<Comparison> {
    return (await this.#whenCurrent({ op: "compare" }, new Map([["", snapshot]]))).json();
  }

  async decode(content: Content): Promise<string> {
    if (typeof content === "string") return content;
    return (await this.request({ op: "decode" }, new Map([["", content]]))).text();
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
    this.#letQuestionsGo();
  }

  #letQuestionsGo(): void {
    for (const go of this.#questions.splice(0)) go();
  }

  async #whenCurrent(head: object, files?: Files): Promise<Reply> {
    if (this.#working) await new Promise<void>((go) => this.#questions.push(go));
    return this.request(head, files);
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
      this.#letQuestionsGo();
      const reply = await this.request({ op: "refine" });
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

  /** For requests that do not depend on the input, such as those of links.ts. */
  async request(head: object, files?: Files): Promise<Reply> {
    return (await this.#connect()).request(head, files);
  }

  #connect(): Promise<Connection> {
    this.#connection ??= loadEngine(this.#listener.loading).then(
      (module) => new Connection("engine", module, (crash) => this.#lost(crash)),
      (error) => {
        this.#connection = undefined;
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

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
