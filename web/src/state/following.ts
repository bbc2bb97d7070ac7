import { batch, computed, effect, signal } from "@preact/signals";
import type { Origin, Position, Trail } from "../engine/assist";
import type { Playground } from "./playground";
import { afterPause } from "./waiting";

/** Typing and key repeat are quicker than these, so neither waits behind a question. */
const [typingMs, keyRepeatMs] = [180, 40];

interface Cursor {
  at: Position;
  inOutput: boolean;
  /** False when typing carried it along. Only a move may change what is in view. */
  moved: boolean;
}

/** Follows the cursor: from an input to the output that it produced, or back. */
export class Following {
  readonly cursor = signal<Cursor>();
  readonly trail = signal<Trail & { scroll: boolean }>();
  readonly origin = signal<Origin & { at: Position }>();

  /** The trail's lines in each output file. A switch's include those that it lets through. */
  readonly lines = computed(() => {
    const trail = this.trail.value;
    const lines = new Map<string, number[]>();
    for (const found of [...(trail?.outputs ?? []), ...(trail?.switch?.outputs ?? [])]) {
      lines.set(found.path, [...new Set([...(lines.get(found.path) ?? []), ...found.lines])]);
    }
    return lines;
  });

  constructor(playground: Playground) {
    playground.id.subscribe(() => {
      this.cursor.value = undefined;
    });
    const isCurrent = computed(() => playground.result.value?.input === playground.input.value);
    effect(() => {
      const cursor = this.cursor.value;
      if (!cursor || playground.outdated.value) {
        this.trail.value = this.origin.value = undefined;
        return;
      }
      if (!isCurrent.value) return;
      // A crash has its own notice.
      return afterPause(cursor.moved ? keyRepeatMs : typingMs, (superseded) =>
        this.#ask(playground, cursor, superseded).catch(() => {}),
      );
    });
  }

  async #ask({ engine }: Playground, { at, inOutput, moved }: Cursor, superseded: AbortSignal): Promise<void> {
    const origin = inOutput ? { ...(await engine.ask("back", at)), at } : undefined;
    const trail = inOutput ? undefined : { ...(await engine.ask("follow", at)), scroll: moved };
    if (superseded.aborted) return;
    batch(() => {
      this.origin.value = origin;
      this.trail.value = trail;
    });
  }
}
