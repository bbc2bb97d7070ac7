import { batch, computed, effect, signal } from "@preact/signals";
import { EngineClient, messageOf, type Result } from "../engine/client";
import type { Gauge, Options, Report } from "../engine/report";
import { inputOf, isBlank, type Workspace, withFiles, withOptions } from "../workspace/workspace";
import { Comparing } from "./comparing";
import { Fixing } from "./fixing";
import { Following } from "./following";
import { Navigation } from "./navigation";
import { changedPaths } from "./outputs";

interface Notice {
  text: string;
  trouble?: boolean;
  undo?(): void;
}

/** A workspace, and the engine's report on it. It saves nothing: see `Saving`. Components only show it. */
export class Playground {
  readonly workspace;
  readonly input = computed(() => inputOf(this.workspace.value));
  /** These hold still while the user types, so what shows them is not drawn again. */
  readonly id = computed(() => this.workspace.value.id);
  readonly options = computed(() => this.workspace.value.options);
  readonly #pathList = computed(() => [...this.workspace.value.files.keys()].join("\0"));
  readonly paths = computed(() => this.#pathList.value.split("\0").sort());

  readonly result = signal<Result>();
  readonly kind = computed(() => this.result.value?.report.kind);
  /** The report whose files are on show: the last one, unless broken input left it none. */
  readonly output = signal<Report>();
  readonly outdated = computed(
    () => this.failure.value !== undefined || this.output.value !== this.result.value?.report,
  );
  /** The output files whose text the last edit changed, and the gauges from before it. */
  readonly changed = signal<ReadonlySet<string>>(new Set());
  readonly earlierGauges = signal<Gauge[]>([]);
  readonly kinds = signal<string[]>([]);
  /** Whether the engine has ever answered. */
  readonly started = computed(() => this.kinds.value.length > 0);
  /** How much of the engine has been downloaded, from 0 to 1. */
  readonly loaded = signal(0);
  /** Why the engine has no report for the current input. */
  readonly failure = signal<string>();
  readonly notice = signal<Notice>();

  readonly #settled = signal<Result["input"]>();
  readonly busy = computed(() => !this.failure.value && this.#settled.value !== this.input.value);

  readonly engine = new EngineClient({
    loading: (fraction) => {
      this.loaded.value = fraction;
    },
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

  readonly navigation: Navigation;
  readonly fixing: Fixing;
  readonly following: Following;
  readonly comparing: Comparing;

  constructor(workspace: Workspace) {
    this.workspace = signal(workspace);
    effect(() => this.analyze());
    this.navigation = new Navigation(this);
    this.fixing = new Fixing(this);
    this.following = new Following(this);
    this.comparing = new Comparing(this);
  }

  analyze(): void {
    this.failure.value = undefined;
    this.engine.submit(this.input.value);
  }

  /** Shows a report that was made ahead of time, until the engine has its own. */
  foresee(report: Report): void {
    this.output.value = report;
    this.result.value = { input: this.input.value, report };
  }

  edit(path: string, text: string): void {
    this.change(withFiles(this.workspace.value, [[path, text]]));
  }

  setOptions(options: Partial<Options>): void {
    this.change(withOptions(this.workspace.value, options));
  }

  change(workspace: Workspace): void {
    batch(() => {
      if (!isSameWork(workspace, this.workspace.value)) this.result.value = this.output.value = undefined;
      this.workspace.value = workspace;
      this.notice.value = this.fixing.preview.value = this.navigation.outputJump.value = undefined;
    });
  }

  /** Makes a change that the user is told of, and can undo. */
  replace(workspace: Workspace, text: string): void {
    const before = this.workspace.value;
    batch(() => {
      this.change(workspace);
      this.notice.value = { text, undo: () => this.change(before) };
    });
  }

  /** Runs an action, and tells the user if it fails. */
  async attempt(action: () => Promise<void>): Promise<void> {
    try {
      await action();
    } catch (error) {
      this.notice.value = { text: messageOf(error), trouble: true };
    }
  }

  #receive({ input, report: found }: Result): void {
    // The page answers these two with an invitation: they are a start, not a fault.
    const report = isBlank(input) || found.kind === "values" ? { ...found, diagnostics: [] } : found;
    if (!isSameWork(input as Workspace, this.workspace.value)) return;
    const shown = this.output.value;
    const broken = report.files.length === 0 && report.diagnostics.some(({ severity }) => severity === "error");
    const keepShown = broken && shown !== undefined && shown.files.length > 0;
    batch(() => {
      if (input !== this.result.value?.input && !keepShown) {
        this.changed.value = changedPaths(shown, report);
        this.earlierGauges.value = shown?.gauges ?? [];
      }
      if (!keepShown) this.output.value = report;
      this.result.value = { input, report };
    });
    if (!this.started.value) {
      void this.attempt(async () => {
        this.kinds.value = await this.engine.kinds();
      });
    }
  }
}

/** Whether a report on one says anything of the other. */
const isSameWork = (a: Workspace, b: Workspace) => a.id === b.id && a.options.path === b.options.path;
