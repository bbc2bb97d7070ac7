// The page's side of service-worker.js. Pages that only embed never run it.

interface Options {
  /** The first storing of the site waits for this, so that it does not slow the page's own download. */
  after?: Promise<unknown>;
  /** Hears when a newer release is stored too. */
  onUpdate?(): void;
}

/** Has the site at `root` stored for use offline. */
export function keepOffline(root: string, options: Options = {}): void {
  // Plain http and some private windows have no service workers. The site still works online.
  register(new URL(`${root}sw.js`, location.href), options).catch(() => {});
}

async function register(script: URL, { after, onUpdate }: Options): Promise<void> {
  const isUntouched = watchForUse();
  const known = await navigator.serviceWorker.getRegistration();
  if (known?.active?.scriptURL !== script.href) {
    await after;
    await navigator.serviceWorker.register(script);
    return;
  }
  if (known.waiting) restartWith(known.waiting);
  const watch = () =>
    known.installing?.addEventListener("statechange", () => {
      if (!known.waiting) return;
      onUpdate?.();
      if (isUntouched()) restartWith(known.waiting);
    });
  watch();
  known.onupdatefound = watch;
  await known.update().catch(() => dropIfGone(known, script));
}

/** Until the user has done something in the page, a reload interrupts nothing. */
function watchForUse(): () => boolean {
  let isUntouched = true;
  const note = () => {
    isUntouched = false;
  };
  for (const type of ["keydown", "pointerdown", "wheel", "dragenter"]) {
    addEventListener(type, note, { capture: true, once: true, passive: true });
  }
  return () => isUntouched;
}

/** The newer release declines while another tab has the older one. */
function restartWith(newer: ServiceWorker): void {
  navigator.serviceWorker.oncontrollerchange = () => location.reload();
  newer.postMessage("take over");
}

/** Once the site is gone, its stored copy must not hide whatever is at this address now. */
async function dropIfGone(known: ServiceWorkerRegistration, script: URL): Promise<void> {
  if ((await fetch(script, { cache: "no-store" })).status !== 404) return;
  await known.unregister();
  for (const name of await caches.keys()) if (name.includes(` ${known.scope} `)) await caches.delete(name);
}
