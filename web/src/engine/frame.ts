// The bytes that cross to and from Go. wasm/bridge/frame.go is the other end.

import type { OutputFile, Report, Span } from "./report";

/** Text that the user can edit, or the bytes of a file that was never opened. */
export type Content = string | Uint8Array;
export type Files = ReadonlyMap<string, Content>;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function encodeRequest(head: object, files: Files): Uint8Array<ArrayBuffer> {
  const toBytes = (part: Content) => (typeof part === "string" ? encoder.encode(part) : part);
  const parts = [toBytes(JSON.stringify(head)), files.size, ...[...files].flat().map(toBytes)];
  const size = parts.reduce<number>((sum, part) => sum + 4 + (typeof part === "number" ? 0 : part.length), 0);
  const frame = new Uint8Array(size);
  const view = new DataView(frame.buffer);
  let offset = 0;
  for (const part of parts) {
    view.setUint32(offset, typeof part === "number" ? part : part.length, true);
    offset += 4;
    if (typeof part !== "number") {
      frame.set(part, offset);
      offset += part.length;
    }
  }
  return frame;
}

export class Reply {
  readonly #data: Uint8Array;
  readonly #view: DataView;
  readonly #names: string[] = [];
  #offset = 0;

  constructor(data: Uint8Array) {
    this.#data = data;
    this.#view = new DataView(data.buffer, data.byteOffset);
  }

  number(): number {
    this.#offset += 4;
    return this.#view.getUint32(this.#offset - 4, true);
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  text(): string {
    return decoder.decode(this.bytes());
  }

  json<T>(): T {
    return JSON.parse(this.text());
  }

  files(): Files {
    return new Map(this.#list(() => [this.text(), this.bytes()] as const));
  }

  /** Reads a report whose unchanged files are those of `previous`. */
  report(previous: Report | undefined): Report {
    const kept = new Map(previous?.files.map((file) => [file.path, file]));
    const report = this.json<Report>();
    report.files = this.#list(() => this.#output((path) => kept.get(path)));
    if (this.flag()) report.notes = this.#output(() => previous?.notes);
    return report;
  }

  #output(kept: (path: string) => OutputFile | undefined): OutputFile {
    const path = this.#name();
    if (!this.flag()) return { path, text: this.text(), spans: this.#list(() => this.#span()) };
    const file = kept(path);
    if (!file) throw new Error(`The engine left out ${path}, which the page does not have.`);
    return file;
  }

  #span(): Span {
    return {
      start: this.number(),
      end: this.number(),
      pointers: this.#list(() => this.#name()),
      sources: this.#list(() => this.#name()),
      template: { file: this.#name(), line: this.number() },
      literal: this.flag(),
    };
  }

  #name(): string {
    const index = this.number();
    this.#names[index] ??= this.text();
    return this.#names[index];
  }

  #list<T>(item: () => T): T[] {
    const items: T[] = [];
    for (let left = this.number(); left > 0; left--) items.push(item());
    return items;
  }

  bytes(): Uint8Array {
    const size = this.number();
    this.#offset += size;
    return this.#data.subarray(this.#offset - size, this.#offset);
  }
}
