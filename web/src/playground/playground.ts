import { batch, computed, effect, signal } from "@preact/signals";
import { EngineClient, messageOf, type Result } from "../engine/client";
import type { Fix, Location, OutputFile, Preview, Related, Report } from "../engine/report";
import { type Offered, read } from "./intake";
import {
  inputOf,
  isBlank,
  pastedOnly,
  pastedPath,
  pastedText,
  type Workspace,
  withChart,
  withFiles,
} from "./workspace";

export interface Notice {
  text: string;
  trouble?: boolean;
  undo?(): void;
}

/** The page's state, and everything that the user can do to it. Components only show it. */
export class Playground {
  readonly workspace;
  readonly input = computed(() => inputOf(this.workspace.value));
  readonly result = signal<Result>();
  /** The report whose files are on show: the last one, unless broken input left it none. */
  readonly output = signal<Report>();
  /** The output files whose text the last edit changed. */
  readonly changed = signal<ReadonlySet<string>>(new Set());
  readonly kinds = signal<string[]>([]);
  /** Why the engine has no report for the current input. */
  readonly failure = signal<string>();
  readonly notice = signal<Notice>();
  readonly preview = signal<Preview & { fix: Fix }>();

  readonly #settled = signal<Result["input"]>();
  readonly busy = computed(() => !this.failure.value && this.#settled.value !== this.input.value);

  readonly #opened = signal([pastedPath]);
  readonly #chosenTab = signal(pastedPath);
  readonly tabs = computed(() => this.#opened.value.filter((path) => this.textOf(path) !== undefined));
  readonly tab = computed(() => this.tabs.value.find((path) => path === this.#chosenTab.value) ?? pastedPath);
  readonly outputPath = signal<string>();
  readonly inputJump = signal<Location>();
  readonly outputJump = signal<Location>();

  /** Opening a file leaves its bytes in the workspace, until it is edited. */
  readonly #decoded = new WeakMap<Uint8Array, string>();

  readonly #engine = new EngineClient({
    result: (result) => this.#receive(result),
    settled: (input) => {
      this.#settled.value = input;
    },
    restarted: (cause) => {
      this.notice.value = {
        text: `The engine stopped (${cause}) and was restarted. Your text is kept.`,
        trouble: true,
      };
    },
    failed: (message) => {
      this.failure.value = message;
      this.notice.value = undefined;
    },
  });

  constructor(workspace: Workspace) {
    this.workspace = signal(workspace);
    effect(() => this.analyze());
  }

  analyze(): void {
    this.failure.value = undefined;
    this.#engine.submit(this.input.value);
  }

  /** The text of a file that is open or was edited. */
  textOf(path: string): string | undefined {
    const content = this.workspace.value.files.get(path);
    return content instanceof Uint8Array ? this.#decoded.get(content) : content;
  }

  edit(path: string, text: string): void {
    this.#change(withFiles(this.workspace.value, [[path, text]]));
  }

  overrideKind(pack: string | undefined): void {
    this.#change({ ...this.workspace.value, pack });
  }

  /** Makes a change that the user is told of, and can undo. */
  replace(workspace: Workspace, text: string): void {
    const before = this.workspace.value;
    batch(() => {
      this.#change(workspace);
      this.notice.value = { text, undo: () => this.#change(before) };
    });
  }

  removeChart(): void {
    this.replace(pastedOnly(pastedText(this.workspace.value)), "Removed the chart.");
  }

  /** Takes a chart if there is one, or else a single file as the pasted text. */
  take(offered: Offered | Promise<Offered>): Promise<void> {
    return this.#attempt(async () => {
      const files = await read(await offered);
      const chart = await this.#engine.locate(files);
      const [only, ...others] = files;
      if (chart) {
        this.replace(withChart(this.workspace.value, chart.path, chart.files), `Opened the chart ${chart.path}.`);
      } else if (only && others.length === 0) {
        const text = await this.#engine.decode(only[1]);
        this.replace(withFiles(this.workspace.value, [[pastedPath, text]]), `Opened ${only[0]}.`);
      } else {
        throw new Error("There is no Chart.yaml or .tgz among those files. Open a chart, or one config file.");
      }
      this.#chosenTab.value = pastedPath;
    });
  }

  open(path: string, jump?: Location): Promise<void> {
    return this.#attempt(async () => {
      const content = this.workspace.value.files.get(path);
      if (content === undefined) throw new Error(`${path} is built in or packed, so it cannot be opened here.`);
      if (content instanceof Uint8Array && !this.#decoded.has(content)) {
        this.#decoded.set(content, await this.#engine.decode(content));
      }
      batch(() => {
        this.#opened.value = [...new Set([...this.#opened.value, path])];
        this.#chosenTab.value = path;
        this.inputJump.value = jump && { ...jump };
      });
    });
  }

  close(path: string): void {
    this.#opened.value = this.#opened.value.filter((open) => open !== path);
  }

  canGoTo({ at, output }: Omit<Related, "message">): boolean {
    return this.#outputFile(at.file) !== undefined || (!output && this.workspace.value.files.has(at.file));
  }

  goTo({ at, output }: Omit<Related, "message">): void {
    if (!output && (this.workspace.value.files.has(at.file) || !this.#outputFile(at.file))) {
      void this.open(at.file, at);
      return;
    }
    batch(() => {
      this.outputPath.value = at.file;
      this.outputJump.value = { ...at };
    });
  }

  previewFix(fix: Fix): Promise<void> {
    // A fix counts bytes, so it fits only the text that it was made for.
    const fits = () => {
      const result = this.result.value;
      return result?.input === this.input.value && result.report.diagnostics.some(({ fixes }) => fixes.includes(fix));
    };
    return this.#attempt(async () => {
      if (!fits()) return;
      const input = this.input.value;
      const preview = await this.#engine.preview(fix);
      if (input === this.input.value) this.preview.value = { ...preview, fix };
    });
  }

  async applyFix({ fix, files }: Preview & { fix: Fix }): Promise<void> {
    const edited = Object.entries(files);
    const before = this.workspace.value;
    // With the file in the editor first, the fix lands in its undo history.
    for (const [path] of edited) await this.open(path);
    if (before === this.workspace.value) this.replace(withFiles(before, edited), `Applied: ${fix.title}`);
  }

  copyManifests(): Promise<void> {
    return this.#attempt(async () => {
      await navigator.clipboard.writeText(await this.#engine.manifests());
      this.notice.value = { text: "Copied the whole output." };
    });
  }

  #change(workspace: Workspace): void {
    batch(() => {
      if (workspace.chart !== this.workspace.value.chart) this.result.value = this.output.value = undefined;
      this.workspace.value = workspace;
      this.notice.value = this.preview.value = this.outputJump.value = undefined;
    });
  }

  #receive({ input, report: found }: Result): void {
    // The page answers these two with an invitation: they are a start, not a fault.
    const report = isBlank(input) || found.kind === "values" ? { ...found, diagnostics: [] } : found;
    // An answer about a chart that has since been replaced is no use to anyone.
    if (input.options.path !== this.input.value.options.path) return;
    const shown = this.output.value;
    const broken = report.files.length === 0 && report.diagnostics.some(({ severity }) => severity === "error");
    const keepShown = broken && shown !== undefined && shown.files.length > 0;
    batch(() => {
      if (input !== this.result.value?.input) this.changed.value = changedPaths(shown, report);
      if (!keepShown) this.output.value = report;
      this.result.value = { input, report };
    });
    if (this.kinds.value.length === 0) {
      void this.#attempt(async () => {
        this.kinds.value = await this.#engine.kinds();
      });
    }
  }

  #outputFile(path: string): OutputFile | undefined {
    return outputsOf(this.output.value).find((file) => file.path === path);
  }

  async #attempt(action: () => Promise<void>): Promise<void> {
    try {
      await action();
    } catch (error) {
      this.notice.value = { text: messageOf(error), trouble: true };
    }
  }
}

/** A chart's own files and notes, and then those of its subcharts. */
export function outputsOf(report: Report | undefined): OutputFile[] {
  const depth = ({ path }: OutputFile) => path.split("/charts/").length;
  return [...(report?.files ?? []), ...(report?.notes ? [report.notes] : [])].sort((a, b) => depth(a) - depth(b));
}

function changedPaths(before: Report | undefined, after: Report): Set<string> {
  const texts = new Map(outputsOf(before).map(({ path, text }) => [path, text]));
  const changed = texts.size === 0 ? [] : outputsOf(after).filter(({ path, text }) => texts.get(path) !== text);
  return new Set(changed.map(({ path }) => path));
}
