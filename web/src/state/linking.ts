import { signal } from "@preact/signals";
import { messageOf } from "../engine/client";
import { type AbsentChart, isLink, openChart, openLink } from "../engine/links";
import { read } from "../workspace/intake";
import { fetched } from "../workspace/remote";
import { isBlank, newWorkspace, type Workspace, withChart } from "../workspace/workspace";
import type { Playground } from "./playground";
import type { Saving } from "./saving";

/** Opens the link in the address bar as new work. It is saved from its first edit, like an example. */
export class Linking {
  /** Why the link could not be opened. */
  readonly fault = signal<string>();
  /** Resolves when the link that the page was loaded with is open, or has its fault. */
  readonly ready: Promise<void>;
  readonly #playground: Playground;
  readonly #saving: Saving | undefined;
  /** The work that the address bar describes. */
  #shown: Workspace | undefined;

  /** An embed has no `saving`. It keeps its address, and leaves the focus alone. */
  constructor(playground: Playground, saving?: Saving) {
    this.#playground = playground;
    this.#saving = saving;
    // Otherwise a reload would show the link again, in place of the edits.
    if (saving)
      playground.workspace.subscribe((workspace) => this.#shown && this.#shown !== workspace && this.forget());
    addEventListener("hashchange", () => this.#open(location.hash));
    this.ready = this.#open(location.hash);
  }

  /** Takes the link out of the address bar. */
  forget(): void {
    this.#shown = this.fault.value = undefined;
    history.replaceState(null, "", location.pathname + location.search);
  }

  /** Call it only when the user asks: the address is the link's author's. */
  async fetchChart(chart: AbsentChart & { url: string }, signal: AbortSignal): Promise<void> {
    const playground = this.#playground;
    const [archive] = (await read(await fetched(chart.url, signal))).values();
    const opened = await openChart(playground.engine, chart, archive as Uint8Array);
    signal.throwIfAborted();
    const origin = { ...chart, files: opened.files };
    playground.replace(
      { ...withChart(playground.workspace.value, opened), origin },
      `Opened the chart ${opened.name}.`,
    );
  }

  async #open(fragment: string): Promise<void> {
    this.#shown = this.fault.value = undefined;
    if (!isLink(fragment)) return;
    const playground = this.#playground;
    const linked = await openLink(playground.engine, fragment).catch(messageOf);
    if (fragment !== location.hash) return;
    if (typeof linked === "string") {
      this.fault.value = linked;
      return;
    }
    const workspace = { ...newWorkspace(linked), absent: linked.chart };
    this.#saving?.skip(workspace);
    this.#shown = workspace;
    if (isBlank(playground.workspace.value)) playground.change(workspace);
    else playground.replace(workspace, `Opened “${linked.name}” from a link.`);
    const at = linked.selected;
    if (this.#saving && at && workspace.files.has(at.file)) {
      await playground.navigation.open(at.file, { ...at, endLine: at.line, endColumn: at.column });
    }
  }
}
