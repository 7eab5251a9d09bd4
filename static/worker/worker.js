/**
 * Keeps what can be played when the server can't be reached.
 *
 * Pages come from the network first. Each response names its edition, which is the release, the
 * host's settings and the language. An edition arrives in one response and gets a cache of its own,
 * which counts only once it is whole. Until then, the one before it stays in use.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Stored last, so it also marks a cache as whole.
const OFFLINE_PAGE = "/offline/";
// A page that is still open may yet import a module of its own release.
const RELEASES_KEPT = 3;
// A network that takes the request and never answers, as on a train.
const PATIENCE_MS = 8000;
const DOWNLOAD_PATIENCE_MS = 120_000;

/**
 * @typedef {object} Pack See mangala_site/offline/pack.py.
 * @property {Record<string, [type: string, text: string]>} files
 * @property {Array<[addresses: string[], html: string]>} pages
 * @property {string[]} linked
 */

/** @type {Promise<void> | null} */
let downloading = null;
/** @type {string | null} The edition of the latest page from the server. */
let wanted = null;

/** @param {Response} response */
const editionOf = (response) => response.headers.get("Mangala-Edition");

/** @type {(address: string, cacheName?: string) => Promise<Response | undefined>} */
const kept = (address, cacheName) =>
  caches.match(address, { cacheName, ignoreVary: true }).catch(() => undefined);

/** The names of the whole caches, the newest first. Each is an edition, a space and a number. */
async function wholeCaches() {
  const names = await caches.keys();
  const marks = await Promise.all(names.map((name) => kept(OFFLINE_PAGE, name)));
  return names.filter((_, index) => marks[index]).reverse();
}

async function keptEdition() {
  return (await wholeCaches())[0]?.split(" ")[0];
}

async function download() {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), DOWNLOAD_PATIENCE_MS);
  const response = await fetch("/offline/files/", { signal: giveUp.signal });
  const edition = editionOf(response);
  if (!response.ok || !edition) throw new Error("The site did not answer");
  /** @type {Pack} */
  const pack = await response.json();
  const name = `${edition} ${Math.random()}`;
  try {
    await store(await caches.open(name), pack, response.headers);
  } catch (error) {
    await caches.delete(name);
    throw error;
  }
  await discardOld();
}

/** @type {(cache: Cache, pack: Pack, safeguards: Headers) => Promise<void>} */
async function store(cache, { files, pages, linked }, safeguards) {
  /** @type {(address: string, type: string, text: string) => Promise<void>} */
  const put = (address, type, text) => {
    const headers = new Headers({ "Content-Type": `${type}; charset=utf-8` });
    for (const name of ["Content-Security-Policy", "X-Frame-Options", "Referrer-Policy"]) {
      headers.set(name, safeguards.get(name) ?? "");
    }
    return cache.put(address, new Response(text, { headers }));
  };
  await cache.addAll(linked);
  await Promise.all(Object.entries(files).map(([address, file]) => put(address, ...file)));
  for (const [addresses, html] of pages) {
    for (const address of addresses) await put(address, "text/html", html);
  }
}

/** Leaves the newest edition of the latest releases, and whatever was begun after the newest. */
async function discardOld() {
  const [names, whole] = [await caches.keys(), await wholeCaches()];
  const releases = whole.map((name) => name.split("-")[0]);
  const spared = whole.filter((_, at) => releases.indexOf(releases[at]) === at);
  const older = names.slice(0, Math.max(0, names.indexOf(whole[0])));
  const discarded = older.filter((name) => !spared.slice(0, RELEASES_KEPT).includes(name));
  await Promise.all(discarded.map((name) => caches.delete(name)));
}

/** One download at a time, whatever the number of tabs. A failure is tried with the next page. */
function keep() {
  downloading ??= catchUp()
    .catch(() => {})
    .then(() => {
      downloading = null;
    });
  return downloading;
}

/** Goes round again if a page of yet another edition came meanwhile. */
async function catchUp() {
  for (let sought; sought !== wanted; ) {
    sought = wanted;
    const edition = await keptEdition();
    if (!edition || (sought && sought !== edition)) await download();
  }
}

/** @param {Response | null} response */
async function followEdition(response) {
  const edition = response && editionOf(response);
  if (!edition) return;
  wanted = edition;
  await keep();
}

/** @param {FetchEvent} event */
async function page(event) {
  const { request } = event;
  const { pathname } = new URL(request.url);
  const answer = fetch(request).catch(() => null);
  event.waitUntil(answer.then(followEdition));
  const response = await Promise.race([answer, afterPatience(request, pathname)]);
  // A proxy answers 502 or 504 for a server that is down.
  if (response && response.status !== 502 && response.status !== 504) return response;
  const offline = await keptPage(OFFLINE_PAGE);
  if (!offline) return response ?? Response.error();
  if (request.method !== "GET") return Response.redirect(OFFLINE_PAGE, 303);
  return (await keptPage(pathname)) ?? offline;
}

/**
 * The kept copy, after a wait. A page that has none is waited for as long as the browser likes.
 * @type {(request: Request, pathname: string) => Promise<Response>}
 */
function afterPatience(request, pathname) {
  return new Promise((resolve) => {
    setTimeout(async () => {
      const copy = request.method === "GET" && (await keptPage(pathname));
      if (copy) resolve(copy);
    }, PATIENCE_MS);
  });
}

/** @param {string} address */
async function keptPage(address) {
  // Storage that is blocked or broken holds nothing.
  const [newest] = await wholeCaches().catch(() => []);
  return newest ? kept(address, newest) : undefined;
}

worker.addEventListener("install", (event) => {
  worker.skipWaiting();
  event.waitUntil(keep());
});
// From a page that this worker did not serve, so it has yet to learn that page's edition.
worker.addEventListener("message", (event) => {
  const answer = fetch("/worker.js", { method: "HEAD" }).catch(() => null);
  event.waitUntil(answer.then(followEdition));
});
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate") event.respondWith(page(event));
  // These addresses name their contents, so a kept copy can't be stale.
  else if (/^\/(static\/|catalogue\/|logo\/|pieces\.svg)/.test(new URL(request.url).pathname)) {
    event.respondWith(kept(request.url).then((copy) => copy ?? fetch(request)));
  }
});
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(worker.clients.openWindow(event.notification.data));
});
