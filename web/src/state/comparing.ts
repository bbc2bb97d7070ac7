import { computed, effect, signal } from "@preact/signals";
import type { Comparison } from "../engine/assist";
import type { Playground } from "./playground";
import { afterPause } from "./waiting";

/** A comparison reads all of both outputs, so it waits for a pause in the typing. */
const pauseMs = 250;

/** Compares a pinned state with the present one, whichever workspace that is in. */
export class Comparing {
  readonly shown = signal(false);
  readonly pinned = signal<{ name: string; when: Date; snapshot: Uint8Array }>();
  readonly comparison = signal<Comparison>();
  /** Broken input would look as if all of its output had gone. */
  readonly isBroken = computed(
    () => this.#playground.outdated.value || this.#playground.result.value?.report.rendered === false,
  );
  readonly #playground: Playground;

  constructor(playground: Playground) {
    this.#playground = playground;
    effect(() => {
      const pinned = this.pinned.value;
      if (!pinned) this.comparison.value = undefined;
      if (!pinned || !this.shown.value || playground.busy.value || this.isBroken.value) return;
      return afterPause(pauseMs, (superseded) =>
        playground.attempt(async () => {
          const comparison = await playground.engine.compare(pinned.snapshot);
          if (!superseded.aborted) this.comparison.value = comparison;
        }),
      );
    });
  }

  pin(): Promise<void> {
    const { workspace, engine } = this.#playground;
    return this.#playground.attempt(async () => {
      this.pinned.value = { name: workspace.value.name, when: new Date(), snapshot: await engine.snapshot() };
    });
  }
}
