/**
 * @param {number} ms
 * @param {AbortSignal} [skipped] Ends the wait early.
 * @returns {Promise<void>}
 */
export function pause(ms, skipped) {
  return new Promise((resolve) => {
    if (skipped?.aborted) resolve();
    skipped?.addEventListener("abort", () => resolve());
    setTimeout(resolve, ms);
  });
}

/** @param {number} ms */
export function abortAfter(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}
