// Serves one release of the site, whole. A newer one is stored beside it, and
// takes over only when no page of the older one is left to ask for its files.

// tools/offline.mjs supplies RELEASE, and FILES: each file's path and integrity hash.
const { scope } = self.registration;
const files = new Map(FILES.map(([path, integrity]) => [new URL(path, scope).href, integrity]));

// Other copies of the site may share the origin.
const cachePrefix = `throughline ${scope} `;
const cacheName = cachePrefix + RELEASE;

/** Pages that only embed, with their frames and workers. They go with whatever the host has now. */
const guests = new Set();

/** The stored file that an address names. Some hosts drop ".html" from addresses. */
function fileAt(address) {
  const [path] = address.split(/[?#]/);
  return [path, `${path}index.html`, `${path}.html`].find((name) => files.has(name));
}

async function store() {
  const cache = await caches.open(cacheName);
  const one = async ([url, integrity]) => {
    // The hash fails the install while a host still has a file of another release.
    // What is in assets/ never changes under its name, so the page's own download serves.
    const response = await fetch(url, { integrity, cache: url.startsWith(`${scope}assets/`) ? "default" : "no-cache" });
    // A navigation refuses a response that was redirected.
    await cache.put(url, response.redirected ? new Response(response.body, response) : response);
  };
  await Promise.all([...files].map(one));
}

async function dropOtherReleases() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(cachePrefix) && name !== cacheName);
  await Promise.all(stale.map((name) => caches.delete(name)));
}

/** A reload never leaves the older release without a page, so the page asks, and then reloads. */
async function takeOverFrom(asker) {
  const windows = await self.clients.matchAll({ includeUncontrolled: true });
  const isOther = ({ id, url, frameType }) => id !== asker.id && frameType !== "nested" && fileAt(url);
  if (!windows.some(isOther)) await self.skipWaiting();
}

function isForSite({ request, clientId }) {
  if (request.mode !== "navigate") return !guests.has(clientId);
  return fileAt(request.destination === "document" ? request.url : request.referrer) !== undefined;
}

self.oninstall = (event) => event.waitUntil(store());
self.onactivate = (event) => event.waitUntil(dropOtherReleases().then(() => self.clients.claim()));
self.onmessage = (event) => event.waitUntil(takeOverFrom(event.source));

self.onfetch = (event) => {
  const { request, resultingClientId } = event;
  const file = request.method === "GET" && fileAt(request.url);
  if (!isForSite(event)) {
    if (resultingClientId) guests.add(resultingClientId);
  } else if (file) {
    event.respondWith(caches.match(file, { cacheName, ignoreVary: true }).then((stored) => stored ?? fetch(request)));
  }
};
