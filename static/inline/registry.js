// Joined to the modules that every page has. See mangala_site/assets/scripts.py.
// The names begin with $ so that no module has one of its own like them.

/** @type {Array<{run: (() => object) | null, exports?: object}>} */
const registry = [];

/**
 * The first definition stands, since another of the page's files may have the same module.
 * @param {number} number
 * @param {() => object} run Returns the module's exports.
 */
export function $define(number, run) {
  registry[number] ??= { run };
}

/**
 * Runs a module at most once, even if it throws.
 * @param {number} number
 */
export function $use(number) {
  const entry = registry[number];
  const { run } = entry;
  entry.run = null;
  if (run) entry.exports = run();
  return entry.exports;
}
