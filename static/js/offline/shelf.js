/**
 * Records that outlast a change of player, each under a key of its own, so that two tabs never
 * write over each other. With storage blocked they last as long as the page.
 */

const PREFIX = "mangala.1.";

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @type {(key: string, value: unknown) => void} */
export function shelve(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    unsaved.set(PREFIX + key, JSON.stringify(value));
  }
}

/** @param {string} key */
export function discard(key) {
  unsaved.delete(PREFIX + key);
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    // Then it holds nothing.
  }
}

/**
 * @param {string} start
 * @returns {Array<[key: string, value: any]>} Those whose keys start so, in the keys' order.
 */
export function shelved(start) {
  const texts = new Map([...stored(), ...unsaved]);
  const keys = [...texts.keys()].filter((key) => key.startsWith(PREFIX + start)).sort();
  return keys.flatMap((key) => {
    try {
      return [[key.slice(PREFIX.length), Object(JSON.parse(texts.get(key) ?? ""))]];
    } catch {
      return [];
    }
  });
}

/** @returns {Array<[string, string]>} */
function stored() {
  try {
    return Object.entries(localStorage);
  } catch {
    return [];
  }
}
