// Keeps the app itself for a start without a network. It never keeps an answer of the API:
// a page that has been blocked must not live on in a child's phone.
const CACHE = "yomiba-shell";
const SHELL = ["{% url 'app' %}", "{% url 'app-messages' %}"{% for asset in assets %}, "{{ asset }}"{% endfor %}];

self.addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(SHELL)).then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (event.request.method === "GET" && origin === location.origin && SHELL.includes(pathname)) {
    event.respondWith(freshOrKept(event.request, pathname));
  }
});

async function freshOrKept(request, path) {
  const cache = await caches.open(CACHE);
  try {
    const response = await fetch(request);
    if (response.ok) await cache.put(path, response.clone());
    return response;
  } catch {
    return cache.match(path, { ignoreVary: true });
  }
}
