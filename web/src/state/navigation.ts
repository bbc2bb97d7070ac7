import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Location, Related } from "../engine/report";
import { homeOf } from "../workspace/workspace";
import { outputsOf } from "./outputs";
import type { Playground } from "./playground";

const wideScreen = matchMedia("(min-width: 1100px)");

/** Which files are on show, and the jumps between them. */
export class Navigation {
  readonly #playground: Playground;
  readonly #opened = signal<string[]>([]);
  readonly #chosen = signal<string>();
  /** The texts of open files that are inside a pack or an archive. */
  readonly #sources = signal<ReadonlyMap<string, string>>(new Map());
  /** Opening a file leaves its bytes in the workspace, until it is edited. */
  readonly #decoded = signal(new Map<Uint8Array, string>());

  readonly home = computed(() => homeOf(this.#playground.workspace.value));
  readonly tabs = computed(() => {
    const exists = (path: string) => this.#playground.paths.value.includes(path) || this.#sources.value.has(path);
    return [...new Set([this.home.value, ...this.#opened.value.filter(exists)])];
  });
  readonly tab = computed(() => this.tabs.value.find((path) => path === this.#chosen.value) ?? this.home.value);
  readonly outputPath = signal<string>();
  readonly inputJump = signal<Location>();
  readonly outputJump = signal<Location>();
  readonly showsFiles = signal(wideScreen.matches);

  constructor(playground: Playground) {
    this.#playground = playground;
    wideScreen.addEventListener("change", ({ matches }) => {
      this.showsFiles.value = matches;
    });
    playground.id.subscribe(() => {
      this.#opened.value = [];
      this.#sources.value = new Map();
      this.#decoded.value = new Map();
      this.#chosen.value = this.outputPath.value = this.inputJump.value = undefined;
    });
    effect(() => {
      const path = this.tab.value;
      if (this.textOf(path) === undefined) untracked(() => void playground.attempt(() => this.#read(path)));
    });
  }

  /** The text of a file that is open or was edited. */
  textOf(path: string): string | undefined {
    const content = this.#playground.workspace.value.files.get(path) ?? this.#sources.value.get(path);
    return content instanceof Uint8Array ? this.#decoded.value.get(content) : content;
  }

  open(path: string, jump?: Location): Promise<void> {
    return this.#playground.attempt(async () => {
      await this.#read(path);
      batch(() => {
        this.#opened.value = [...new Set([...this.#opened.value, path])];
        this.#chosen.value = path;
        this.inputJump.value = jump && { ...jump };
      });
    });
  }

  close(path: string): void {
    this.#opened.value = this.#opened.value.filter((open) => open !== path);
  }

  goTo({ at, output }: Pick<Related, "at" | "output">): void {
    const { workspace, output: report, comparing } = this.#playground;
    const isOutput = outputsOf(report.value).some(({ path }) => path === at.file);
    if (!output && (workspace.value.files.has(at.file) || !isOutput)) {
      void this.open(at.file, at);
      return;
    }
    batch(() => {
      comparing.shown.value = false;
      this.outputPath.value = at.file;
      this.outputJump.value = { ...at };
    });
  }

  async #read(path: string): Promise<void> {
    const { workspace, engine } = this.#playground;
    const content = workspace.value.files.get(path);
    if (content === undefined) {
      const text = await engine.source(path);
      this.#sources.value = new Map(this.#sources.value).set(path, text);
    } else if (content instanceof Uint8Array && !this.#decoded.value.has(content)) {
      const text = await engine.decode(content);
      this.#decoded.value = new Map(this.#decoded.value).set(content, text);
    }
  }
}
