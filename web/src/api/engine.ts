import type { Position } from "../engine/assist";
import { EngineClient, type Input } from "../engine/client";
import { type AbsentChart, type Choices, makeLink, openLink, type Secret } from "../engine/links";
import type { Fix, Options, Report } from "../engine/report";
import { Turns } from "../engine/turns";
import { type Files, fromMap, toMap } from "./files";

export type LinkChoices = Choices;

export interface Link {
  /** With its `#`. It goes after the playground's address. */
  fragment: string;
  secrets: Secret[];
}

/** A link's content, which is untrusted. While `chart` is set, `options.path` is the first values file. */
export interface Linked {
  files: Files;
  options: Options;
  selected?: Position;
  chart?: AbsentChart;
}

interface Call {
  input: Input;
  isFull: boolean;
  resolve(report: Report): void;
  reject(error: Error): void;
}

/**
 * An engine in a worker of its own, which redoes only what an edit touches. Calls
 * are answered in order. If the worker dies, the engine starts another.
 */
export class Engine {
  #call: Call | undefined;
  #report: Report | undefined;
  readonly #turns = new Turns();
  readonly #client = new EngineClient({
    result: ({ input, report }) => {
      this.#report = report;
      if (!this.#call?.isFull) this.#answer(input);
    },
    settled: (input) => this.#answer(input),
    failed: (message) => this.#call?.reject(new Error(message)),
    restarted: () => {},
  });

  /** The full report, with reasons and fixes. It rejects wrong options; a fault in the input is a diagnostic. */
  analyze(files: Files, options: Options): Promise<Report> {
    return this.#submit(files, options, true);
  }

  /** The report of one render, which is quick enough for each keystroke. It lacks proven reasons and fixes. */
  render(files: Files, options: Options): Promise<Report> {
    return this.#submit(files, options, false);
  }

  /** Returns `files` with a fix from their own report applied. */
  async applyFix(files: Files, fix: Fix): Promise<Files> {
    const before = toMap(files);
    const touched = new Map([...before].filter(([path]) => fix.edits.some((edit) => edit.file === path)));
    const edited = await this.#turns.take(() => this.#client.apply(fix, touched));
    return { ...Object.fromEntries(before), ...fromMap(edited) };
  }

  /** Makes a playground link, with stand-ins for secrets. */
  async makeLink(files: Files, options: Options, choices?: LinkChoices): Promise<Link> {
    const input = inputOf(files, options);
    const { fragment, fault, secrets } = await this.#turns.take(() => makeLink(this.#client, input, choices));
    if (!fragment) throw new Error(fault);
    return { fragment, secrets };
  }

  /** Takes a link or its fragment, and makes no request. */
  async openLink(link: string): Promise<Linked> {
    const { files, options, selected, chart } = await this.#turns.take(() => openLink(this.#client, link));
    return { files: fromMap(files), options, selected, chart };
  }

  /** Ends the worker and frees its memory. Calls that wait, and later ones, are rejected. */
  close(): void {
    this.#client.close();
  }

  async #submit(files: Files, options: Options, isFull: boolean): Promise<Report> {
    const input = inputOf(files, options);
    return this.#turns.take(
      () =>
        new Promise((resolve, reject) => {
          this.#call = { input, isFull, resolve, reject };
          this.#client.submit(input);
        }),
    );
  }

  #answer(input: Input): void {
    // The client builds its next report from this one's list of files, so the caller gets a copy.
    if (this.#report && input === this.#call?.input) {
      this.#call.resolve({ ...this.#report, files: [...this.#report.files] });
    }
  }
}

/** A copy, because the caller may change its objects while the call waits its turn. */
function inputOf(files: Files, options: Options): Input {
  return { files: toMap(files), options: structuredClone(options) };
}
