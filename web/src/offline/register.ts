// The page's side of service-worker.ts. Pages that only embed never run it.

/** Has the site at `root` stored for use offline. `onUpdate` hears when a newer one is stored too. */
export function keepOffline(root: string, onUpdate?: () => void): void {
  // Plain http and some private windows have no service workers. The site still works online.
  register(new URL(`${root}sw.js`, location.href), onUpdate).catch(() => {});
}

async function register(script: URL, onUpdate?: () => void): Promise<void> {
  const workers = navigator.serviceWorker;
  const known = await workers.getRegistration();
  if (known?.active?.scriptURL !== script.href) {
    await workers.register(script);
    return;
  }
  if (known.waiting) {
    workers.oncontrollerchange = () => location.reload();
    known.waiting.postMessage("take over");
  }
  const watch = () => known.installing?.addEventListener("statechange", () => known.waiting && onUpdate?.());
  watch();
  known.onupdatefound = watch;
  try {
    await known.update();
  } catch {
    // Once the site is gone, its stored copy must not hide whatever is at this address now.
    if ((await fetch(script, { cache: "no-store" })).status !== 404) return;
    await known.unregister();
    for (const name of await caches.keys()) if (name.includes(` ${known.scope} `)) await caches.delete(name);
  }
}
