// The service worker. It takes over once it holds a whole version, and pages that are open go on with the old one.

declare const self: ServiceWorkerGlobalScope;
/** The page itself is in here, since a host's caches may still have the last version's under its address. */
declare const SITE: { version: string; html: string; files: string[] };

const { scope } = self.registration;
const PREFIX = `avalanche ${scope} `;
const OWN = PREFIX + SITE.version;

async function install(): Promise<void> {
  await (await caches.open(OWN)).addAll(SITE.files);
  await self.skipWaiting();
}

async function answer(request: Request): Promise<Response> {
  const [path = ''] = request.url.slice(scope.length).split(/[?#]/);
  if (request.mode === 'navigate' && ['', 'index.html'].includes(path))
    return new Response(SITE.html, { headers: { 'Content-Type': 'text/html; charset=utf-8' } });
  const options = { ignoreVary: true };
  const kept =
    (await caches.match(request, { ...options, cacheName: OWN })) ?? (await caches.match(request, options));
  return kept ?? fetch(request);
}

/** Old versions go once the only page that is open is of this one. */
async function tidy(version: unknown): Promise<void> {
  const pages = await self.clients.matchAll({ includeUncontrolled: true });
  if (version !== SITE.version || pages.filter(({ url }) => url.startsWith(scope)).length > 1) return;
  const old = (await caches.keys()).filter(name => name.startsWith(PREFIX) && name !== OWN);
  if (!self.registration.installing && !self.registration.waiting)
    await Promise.all(old.map(name => caches.delete(name)));
}

self.addEventListener('install', event => event.waitUntil(install()));
self.addEventListener('activate', event => event.waitUntil(self.clients.claim()));
self.addEventListener('message', event => {
  event.source?.postMessage(SITE.version);
  event.waitUntil(tidy(event.data));
});
self.addEventListener('fetch', event => {
  if (event.request.method === 'GET' && event.request.url.startsWith(scope))
    event.respondWith(answer(event.request));
});

export {};
