// A page's frames from one site share a thread, so one compiles the engine and the others call it.

import { loadEngine } from "../engine/module";

type Progress = (fraction: number) => void;

/** The name has the engine's hash, so that frames of two releases keep apart. */
const loan = Symbol.for(ENGINE_WASM);
type Lender = Window & { [loan]?: (progress: Progress) => Promise<WebAssembly.Module> };

/** Takes the engine from an earlier frame if there is one, and offers it to later frames. */
export function shareEngine(progress?: Progress): void {
  const watchers = new Set(progress && [progress]);
  const report: Progress = (fraction) => {
    for (const watcher of watchers) watcher(fraction);
  };
  const lender = Array.from({ length: parent.length }, (_, index) => parent[index] as Lender).find(lends);
  // After a failure, the engine's client asks again, and shows the cause.
  loadEngine(report, lender && (() => borrow(lender, report))).catch(() => {});
  (window as Lender)[loan] = (watcher) => {
    watchers.add(watcher);
    return loadEngine(report);
  };
}

function lends(frame: Lender): boolean {
  try {
    return loan in frame;
  } catch {
    // The frame is from another origin.
    return false;
  }
}

/** A promise of a frame that is removed never settles. */
function borrow(lender: Lender, progress: Progress): Promise<WebAssembly.Module> {
  return new Promise((resolve, reject) => {
    lender.addEventListener("pagehide", () => reject(new Error("the frame that was loading it was closed")));
    lender[loan]?.(progress).then(resolve, reject);
  });
}
