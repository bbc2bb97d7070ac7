import { computed, signal } from "@preact/signals";
import { messageOf } from "../engine/client";
import { type Loaded, StoreClient } from "../engine/store";
import { isUntouched } from "../workspace/starts";
import { newWorkspace, type Workspace } from "../workspace/workspace";
import { writeBookmark } from "./bookmark";
import type { Playground } from "./playground";
import { until } from "./waiting";

const longestRestMs = 500;

const sleep = (ms: number) => new Promise((wake) => setTimeout(wake, ms));

/** Saves each workspace as it changes. */
export class Saving {
  readonly store = new StoreClient();
  /** Why the last save failed. */
  readonly trouble = signal<string>();
  readonly resuming = signal(false);
  readonly #playground: Playground;
  /** What the store has of each workspace, by id. */
  readonly #stored = signal<ReadonlyMap<number, { workspace: Workspace; revision: string }>>(new Map());
  /** The newest state of each that it lacks, so that opening other work drops no edit. */
  readonly #unsaved = new Map<number, Workspace>();
  readonly #skipped = new WeakSet<Workspace>();
  /** Tells other tabs of each revision that a save here has replaced. */
  readonly #tabs = new BroadcastChannel("throughline.replaced");
  readonly working = signal(false);

  readonly revision = computed(() => this.#stored.value.get(this.#playground.id.value)?.revision);

  constructor(playground: Playground) {
    this.#playground = playground;
    playground.workspace.subscribe((workspace) => {
      const stored = this.#stored.value.get(workspace.id)?.workspace;
      const isNew = !stored && !this.#unsaved.has(workspace.id);
      if (
        isNew ? isUntouched(workspace) || this.#skipped.has(workspace) : stored === workspace && !this.working.value
      ) {
        this.#unsaved.delete(workspace.id);
        return;
      }
      this.#unsaved.set(workspace.id, workspace);
      void this.flush();
    });
    this.revision.subscribe((revision) => revision && writeBookmark(revision));
    playground.started.subscribe(() => this.#unsaved.size > 0 && this.flush());
    this.#tabs.onmessage = ({ data }) => this.#keepOwnCopy(data);
    addEventListener("beforeunload", (event) => {
      if (this.#unsaved.size > 0) event.preventDefault();
    });
  }

  /** Leaves new work unsaved until its first edit. */
  skip(workspace: Workspace): void {
    this.#skipped.add(workspace);
  }

  /** One save is in flight at a time, and edits made meanwhile collapse into the newest. */
  async flush(): Promise<void> {
    if (this.working.value) return;
    this.working.value = true;
    let trouble: string | undefined;
    const tried = new Set<Workspace>();
    const next = () => [...this.#unsaved.values()].find((workspace) => !tried.has(workspace));
    // The engine hears of an edit first.
    await sleep(0);
    for (let workspace = next(); workspace; workspace = next()) {
      const began = performance.now();
      try {
        const parent = this.#stored.value.get(workspace.id)?.revision;
        this.#note(workspace, await this.store.save(workspace, parent));
        if (parent) this.#tabs.postMessage(parent);
        if (this.#unsaved.get(workspace.id) === workspace) this.#unsaved.delete(workspace.id);
      } catch (error) {
        tried.add(workspace);
        trouble = messageOf(error);
      }
      // A large chart must not keep a processor and the disk busy for as long as the user types.
      await sleep(Math.min(3 * (performance.now() - began), longestRestMs));
    }
    this.trouble.value = this.#unsaved.size > 0 ? trouble : undefined;
    this.working.value = false;
  }

  /** Once the engine is there, goes on with saved work, unless the user has begun something else. */
  async resume(revision: string, otherwise: Workspace): Promise<void> {
    const playground = this.#playground;
    const placeholder = playground.workspace.value;
    this.resuming.value = true;
    await until(() => playground.loaded.value >= 1 || playground.started.value);
    // This only starts the store's worker, beside the engine's. The read reports any fault.
    this.store.list().catch(() => {});
    await until(() => playground.started.value);
    await playground.attempt(async () => {
      const loaded = await this.store.read("resume", revision);
      if (playground.workspace.value === placeholder) playground.change(loaded ? this.#adopt(loaded) : otherwise);
    });
    this.resuming.value = false;
  }

  async open(revision: string): Promise<void> {
    if (revision === this.revision.value) return;
    const loaded = await this.store.read("load", revision);
    if (loaded) this.#playground.replace(this.#adopt(loaded), `Opened “${loaded.bundle.name}”.`);
  }

  /** Work that is open stays open, and its next edit saves it again. */
  async delete(revision: string): Promise<void> {
    await this.store.delete(revision);
    this.#stored.value = new Map([...this.#stored.value].filter(([, stored]) => stored.revision !== revision));
    if (this.#unsaved.size > 0) await this.flush();
  }

  /** What this tab shows stays saved, even when another tab has written over the same work. */
  #keepOwnCopy(replaced: string): void {
    if (replaced !== this.revision.value) return;
    const workspace = this.#playground.workspace.value;
    this.#unsaved.set(workspace.id, workspace);
    void this.flush();
  }

  #adopt({ bundle, revision }: Loaded): Workspace {
    const workspace = newWorkspace(bundle);
    this.#note(workspace, revision);
    return workspace;
  }

  #note(workspace: Workspace, revision: string): void {
    this.#stored.value = new Map(this.#stored.value).set(workspace.id, { workspace, revision });
  }
}
