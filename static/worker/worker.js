/**
 * Keeps the lessons and the rules for when the server can't be reached.
 *
 * Pages always come from the network first. Each response names its edition, which is the release,
 * the host's settings and the language; the first sight of another discards all that was kept.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const OFFLINE_PAGE = "/offline/";

/** Rises whenever the kept edition is discarded, so that a slower download of it is dropped too. */
let discards = 0;
let keeping = Promise.resolve();

/** @param {Response} response */
const editionOf = (response) => response.headers.get("Mangala-Edition");

/** @param {string | null} edition */
async function discardAllBut(edition) {
  discards += 1;
  const others = (await caches.keys()).filter((name) => name !== edition);
  await Promise.all(others.map((name) => caches.delete(name)));
}

/** @param {string} edition */
async function isKept(edition) {
  return (await caches.match(OFFLINE_PAGE, { cacheName: edition, ignoreVary: true })) !== undefined;
}

async function download() {
  const asked = discards;
  const list = await fetch("/offline/files/");
  const edition = editionOf(list);
  if (!list.ok || !edition || asked !== discards) return;
  await discardAllBut(edition);
  const began = discards;
  if (await isKept(edition)) return;
  const { language, pages, files } = await list.json();
  // Without cookies, so that the copies are nobody's in particular.
  /** @type {RequestInit} */
  const options = { credentials: "omit", headers: { "Mangala-Language": language } };
  /** @type {string[]} */
  const urls = [...files, ...pages];
  const responses = await Promise.all(
    urls.map(async (url) => {
      const response = await fetch(url, options);
      if (!response.ok || (pages.includes(url) && editionOf(response) !== edition)) {
        throw new Error(`${url} changed while it was being kept`);
      }
      // Read at once: unread bodies would hold up the browser's few connections.
      await response.clone().arrayBuffer();
      return response;
    }),
  );
  if (began !== discards) return;
  const cache = await caches.open(edition);
  // In order: the offline page is last, and marks the edition as whole.
  for (const [index, url] of urls.entries()) await cache.put(url, responses[index]);
}

/** A failure is tried again with the next page. */
function keep() {
  keeping = keeping.then(download).catch(() => {});
  return keeping;
}

/** @param {FetchEvent} event */
async function page(event) {
  const { request } = event;
  const { pathname } = new URL(request.url);
  const response = await fetch(request).catch(() => null);
  // A proxy answers 502 or 504 for a server that is down.
  if (response && response.status !== 502 && response.status !== 504) {
    // Storage that is blocked or broken must not cost the page.
    await noteEdition(event, response, pathname).catch(() => {});
    return response;
  }
  const offline = await kept(OFFLINE_PAGE);
  if (!offline) return response ?? Response.error();
  if (request.method !== "GET") return Response.redirect(OFFLINE_PAGE, 303);
  return (await kept(pathname)) ?? offline;
}

/**
 * @param {FetchEvent} event
 * @param {Response} response
 * @param {string} pathname
 */
async function noteEdition(event, response, pathname) {
  const edition = editionOf(response);
  // The language switch answers with a redirect, whose headers a worker can't read.
  if (pathname === "/language/") await discardAllBut(null);
  if (!edition || (await isKept(edition))) return;
  await discardAllBut(edition);
  event.waitUntil(keep());
}

/** @param {string} url */
function kept(url) {
  return caches.match(url, { ignoreVary: true }).catch(() => undefined);
}

worker.addEventListener("install", (event) => {
  worker.skipWaiting();
  event.waitUntil(keep());
});
worker.addEventListener("message", (event) => event.waitUntil(keep()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate") event.respondWith(page(event));
  // These addresses name their contents, so a kept copy can't be stale.
  else if (/^\/(static|catalogue|logo)\//.test(new URL(request.url).pathname)) {
    event.respondWith(kept(request.url).then((copy) => copy ?? fetch(request)));
  }
});
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(worker.clients.openWindow(event.notification.data));
});
