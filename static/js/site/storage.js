/** What this device remembers. Blocked or damaged storage reads as empty. */

const PREFIX = "mangala.1.";

/** Keeps choices for the life of the page when the browser refuses to. */
const unsaved = new Map();

/**
 * @param {string} key
 * @returns {unknown}
 */
export function recall(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/**
 * A switch that is on until the player turns it off.
 * @param {"sound" | "preview" | "keys"} key
 */
export function isOn(key) {
  return recall(key) !== false;
}
