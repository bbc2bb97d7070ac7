// The bytes that cross to and from Go. wasm/bridge/frame.go is the other end.

import type { OutputDocument, OutputFile, Report, Span } from "./report";

/** Text that the user can edit, or the bytes of a file that was never opened. */
export type Content = string | Uint8Array;
export type Files = ReadonlyMap<string, Content>;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function encodeRequest(head: object, files: Files): Uint8Array<ArrayBuffer> {
  const parts = [JSON.stringify(head), files.size, ...[...files].flat()];
  // One buffer with room for any text costs less than one for each part.
  const room = (part: Content | number) =>
    4 + (typeof part === "number" ? 0 : part.length * (typeof part === "string" ? 3 : 1));
  const frame = new Uint8Array(parts.reduce<number>((sum, part) => sum + room(part), 0));
  const view = new DataView(frame.buffer);
  let offset = 0;
  for (const part of parts) {
    let size = 0;
    if (typeof part === "string") {
      size = encoder.encodeInto(part, frame.subarray(offset + 4)).written;
    } else if (typeof part !== "number") {
      frame.set(part, offset + 4);
      size = part.length;
    }
    view.setUint32(offset, typeof part === "number" ? part : size, true);
    offset += 4 + size;
  }
  return frame.subarray(0, offset);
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

  /** Reads a report whose unchanged parts are those of `previous`. */
  report(previous: Report | undefined): Report {
    const kept = new Map(previous?.files.map((file) => [file.path, file]));
    const gauges = this.flag() && previous ? previous.gauges : this.json<Report["gauges"]>();
    const diagnostics = this.flag() ? this.json<Report["diagnostics"]>() : [];
    const report: Report = { kind: this.#name(), rendered: this.flag(), files: [], diagnostics, gauges };
    const documents = this.#list(() => this.#document());
    if (documents.length > 0) report.documents = documents;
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

  #document(): OutputDocument {
    const document = { path: this.#name(), start: this.number(), end: this.number() };
    return this.flag() ? { ...document, hook: true } : document;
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
