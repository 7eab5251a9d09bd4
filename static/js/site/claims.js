/**
 * Lets one tab act for the whole browser. Web Locks are missing on plain HTTP, and two tabs can
 * both read `localStorage` before either writes; IndexedDB runs their transactions in turn.
 */

/** @typedef {{key: string, tab: number, untilMs: number}} Claim */

const STORE = "claims";
const TAB = Math.random();

/** @type {Promise<IDBDatabase | null>} Opened ahead, since a chime can't wait for that. */
const opened = new Promise((resolve, reject) => {
  const request = indexedDB.open("mangala.1.claims");
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "key" });
  request.onsuccess = () => resolve(request.result);
  request.onerror = reject;
}).catch(() => null);

/**
 * Whether this tab may act: it may unless another holds the key. With storage blocked, all may.
 * @param {string} key
 * @param {number} forMs How long this tab then holds it.
 * @returns {Promise<boolean>}
 */
export async function claim(key, forMs) {
  const database = await opened;
  if (!database) return true;
  return new Promise((resolve, reject) => {
    const store = database.transaction(STORE, "readwrite").objectStore(STORE);
    const request = store.getAll();
    request.onerror = reject;
    request.onsuccess = () => resolve(take(store, request.result, key, forMs));
  }).catch(() => true);
}

/**
 * @param {IDBObjectStore} store
 * @param {Claim[]} claims All that it holds.
 * @param {string} key
 * @param {number} forMs
 */
function take(store, claims, key, forMs) {
  const nowMs = Date.now();
  const untilMs = nowMs + forMs;
  const held = claims.find((each) => each.key === key);
  // One that outlasts a new claim was made before the device's time was set back.
  if (held && held.tab !== TAB && nowMs < held.untilMs && held.untilMs <= untilMs) return false;
  for (const each of claims) if (each.untilMs <= nowMs) store.delete(each.key);
  store.put({ key, tab: TAB, untilMs });
  return true;
}
