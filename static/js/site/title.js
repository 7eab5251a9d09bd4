/** The tab's title, which calls a player who is looking elsewhere. */

const plain = document.title;
/** @type {Map<string, string>} */
const calls = new Map();

/**
 * @param {string} source
 * @param {string | null} text Null withdraws this source's call.
 */
export function askAttention(source, text) {
  if (text) calls.set(source, text);
  else calls.delete(source);
  const latest = [...calls.values()].pop();
  const title = latest ? `● ${latest} · ${plain}` : plain;
  if (document.title !== title) document.title = title;
}
