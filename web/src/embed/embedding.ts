import { computed, signal } from "@preact/signals";
import { messageOf } from "../engine/client";
import { makeLink } from "../engine/links";
import { Linking } from "../state/linking";
import { Playground } from "../state/playground";
import { nameOf } from "../workspace/paths";
import { blank } from "../workspace/starts";
import { addressOfChart, configsOf, newWorkspace, withOptions } from "../workspace/workspace";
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
  /** Only a plain iframe has a link. */
  linking: Linking | undefined;

  openExample(example: Example): Promise<void> {
    return this.#open(async () => {
      const workspace = await workspaceOf(this.playground.engine, example, settings.pack);
      this.playground.change(workspace);
      await this.#openTabs(example.chart ? configsOf(workspace) : [...workspace.files.keys()]);
    });
  }

  /** Opens what a plain iframe's address holds: a link, or else perhaps a pack or a chart's URL. */
  openAddress(): Promise<void> {
    const { playground } = this;
    const { pack, chart } = settings;
    return this.#open(async () => {
      // Anyone can write an address, so its chart waits for a click as a link's does.
      const absent = chart ? { name: nameOf(chart), url: chart } : undefined;
      playground.change({ ...withOptions(playground.workspace.value, { pack }), absent });
      this.linking = new Linking(playground);
      await this.linking.ready;
      if (this.linking.fault.value) throw new Error(this.linking.fault.value);
      await this.#openTabs(configsOf(playground.workspace.value));
    });
  }

  openInPlayground(): Promise<void> {
    const { playground } = this;
    return playground.attempt(async () => {
      const workspace = playground.workspace.value;
      const { fragment, fault } = await makeLink(playground.engine, workspace, { chart: addressOfChart(workspace) });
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

  async #openTabs(tabs: string[]): Promise<void> {
    const { navigation } = this.playground;
    for (const path of [...tabs, navigation.home.value]) await navigation.open(path);
  }
}
