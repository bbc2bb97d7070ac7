import { effect } from "@preact/signals";

/** Runs an action after a pause. The result, as an effect's clean-up, calls it off or tells it that it is too late. */
export function afterPause(ms: number, action: (superseded: AbortSignal) => unknown): () => void {
  const superseded = new AbortController();
  const timer = setTimeout(action, ms, superseded.signal);
  return () => {
    clearTimeout(timer);
    superseded.abort();
  };
}

/** Resolves once a condition on signals holds. */
export function until(holds: () => boolean): Promise<void> {
  let stop: () => void;
  return new Promise<void>((resolve) => {
    stop = effect(() => void (holds() && resolve()));
  }).then(() => stop());
}
