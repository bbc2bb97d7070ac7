import { type Bundle, readBundle } from "./bundle";
import { changedFiles } from "./changes";
import { Connection } from "./connection";
import type { Files, Reply } from "./frame";
import { loadEngine } from "./module";
import { Turns } from "./turns";

export interface Saved {
  revision: string;
  name: string;
  /** Milliseconds since 1970. */
  saved: number;
  size: number;
}

export interface Loaded {
  revision: string;
  bundle: Bundle;
}

/** Saved work. It has a worker of its own, so that a save never holds up a render. */
export class StoreClient {
  #connection: Connection | undefined;
  /** The files of the last save, which the worker still has. */
  #held: Files | undefined;
  readonly #turns = new Turns();

  /** Returns a new revision, which takes the place of `parent`. */
  save({ name, options, files }: Bundle, parent: string | undefined): Promise<string> {
    return this.#inTurn(async (connection) => {
      const changed = this.#held && changedFiles(this.#held, files);
      this.#held = undefined;
      const head = { op: changed ? "save-changes" : "save", name, options, revision: parent };
      const reply = await connection.request(head, changed ?? files);
      this.#held = files;
      return reply.text();
    });
  }

  async list(): Promise<Saved[]> {
    return (await this.#request({ op: "list" })).json();
  }

  /** With `resume`, the newest work stands in for a revision that is gone. */
  async read(op: "load" | "resume", wanted: string): Promise<Loaded | undefined> {
    const reply = await this.#request({ op, revision: wanted });
    const revision = reply.text();
    return revision ? { revision, bundle: readBundle(reply) } : undefined;
  }

  async delete(revision: string): Promise<void> {
    await this.#request({ op: "delete", revision });
  }

  #request(head: object): Promise<Reply> {
    return this.#inTurn((connection) => connection.request(head));
  }

  #inTurn<T>(action: (connection: Connection) => Promise<T>): Promise<T> {
    return this.#turns.take(async () => {
      this.#connection ??= new Connection("store", await loadEngine(), () => {
        this.#connection = this.#held = undefined;
      });
      return action(this.#connection);
    });
  }
}
