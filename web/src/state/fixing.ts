import { signal } from "@preact/signals";
import type { Fix, Preview } from "../engine/report";
import { withFiles } from "../workspace/workspace";
import type { Playground } from "./playground";

/** Previews a fix, and then applies it. */
export class Fixing {
  readonly preview = signal<Preview & { fix: Fix }>();
  readonly #playground: Playground;

  constructor(playground: Playground) {
    this.#playground = playground;
  }

  try(fix: Fix): Promise<void> {
    const { result, input, engine } = this.#playground;
    return this.#playground.attempt(async () => {
      // A fix counts bytes, so it fits only the text that it was made for.
      const made = result.value;
      if (made?.input !== input.value || !made.report.diagnostics.some(({ fixes }) => fixes.includes(fix))) return;
      const preview = await engine.preview(fix);
      if (made.input === input.value) this.preview.value = { ...preview, fix };
    });
  }

  async apply({ fix, files }: Preview & { fix: Fix }): Promise<void> {
    const { workspace, navigation } = this.#playground;
    const edited = Object.entries(files);
    const before = workspace.value;
    // With the file in the editor first, the fix lands in its undo history.
    for (const [path] of edited) await navigation.open(path);
    if (before === workspace.value) this.#playground.replace(withFiles(before, edited), `Applied: ${fix.title}`);
  }
}
