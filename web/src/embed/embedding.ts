import { computed, signal } from "@preact/signals";
import { messageOf } from "../engine/client";
import { type AbsentChart, makeLink, openChart, openLink } from "../engine/links";
import { read } from "../playground/intake";
import { Playground } from "../playground/playground";
import { fetched } from "../playground/remote";
import { blank } from "../playground/starts";
import { configsOf, isSingleFile, newWorkspace, type Workspace, withChart, withOptions } from "../playground/workspace";
import { workspaceOf } from "./example";
import type { Example } from "./messages";
import { settings } from "./settings";

/** A playground with one example in it, and nothing saved. */
export class Embedding {
  readonly playground = new Playground(newWorkspace(blank));
  /** Why the example could not be opened. */
  readonly fault = signal<string>();
  readonly #opened = signal(false);
  readonly #hasOutcome = computed(() => Boolean(this.playground.result.value ?? this.playground.failure.value));
  #wasLive = false;
  /** True from the example's first report on. */
  readonly live = computed(() => (this.#wasLive ||= this.#opened.value && this.#hasOutcome.value));
  readonly #chart = signal<AbsentChart>();
  /** The chart that the address names. Anyone can write an address, so it is fetched only on a click. */
  readonly absentChart = computed(() =>
    isSingleFile(this.playground.workspace.value) ? this.#chart.value : undefined,
  );

  openExample(example: Example): Promise<void> {
    return this.#open(async () => {
      const workspace = await workspaceOf(this.playground.engine, example, settings.pack);
      await this.#show(workspace, example.chart ? configsOf(workspace) : [...workspace.files.keys()]);
    });
  }

  /** Opens what a plain iframe's address holds: a link, a chart's URL, a pack, or nothing. */
  openAddress(): Promise<void> {
    return this.#open(async () => {
      const linked = location.hash ? await openLink(this.playground.engine, location.hash) : undefined;
      const workspace = newWorkspace(linked ?? blank);
      this.#chart.value = settings.chart ? { url: settings.chart } : linked?.chart;
      await this.#show(
        settings.pack ? withOptions(workspace, { pack: settings.pack }) : workspace,
        configsOf(workspace),
      );
    });
  }

  fetchChart(chart: AbsentChart): Promise<void> {
    const { playground } = this;
    return playground.attempt(async () => {
      const [archive] = (await read(await fetched(chart.url ?? "", new AbortController().signal))).values();
      const opened = await openChart(playground.engine, chart, archive as Uint8Array);
      playground.change(withChart(playground.workspace.value, opened));
    });
  }

  openInPlayground(): Promise<void> {
    const { playground } = this;
    return playground.attempt(async () => {
      const { fragment, fault } = await makeLink(playground.engine, playground.workspace.value);
      if (!fragment) throw new Error(fault);
      window.open(new URL(`./${fragment}`, location.href), "_blank", "noopener");
    });
  }

  async #open(action: () => Promise<void>): Promise<void> {
    try {
      await action();
      this.#opened.value = true;
    } catch (error) {
      this.fault.value = messageOf(error);
    }
  }

  async #show(workspace: Workspace, tabs: string[]): Promise<void> {
    const { navigation } = this.playground;
    this.playground.change(workspace);
    for (const path of [...tabs, navigation.home.value]) await navigation.open(path);
  }
}
