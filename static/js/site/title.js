/** The tab's title, which calls a player who is looking elsewhere. */

let plain = document.title;
/** @type {Map<string, string>} */
const calls = new Map();

/**
 * @param {string} source
 * @param {string | null} text Null withdraws this source's call.
 */
export function askAttention(source, text) {
  if (text) calls.set(source, text);
  else calls.delete(source);
  draw();
}

/** @param {string} subject What the page is about. */
export function setSubject(subject) {
  plain = `${subject} · Mangala`;
  draw();
}

function draw() {
  const latest = [...calls.values()].pop();
  const title = latest ? `● ${latest} · ${plain}` : plain;
  if (document.title !== title) document.title = title;
}
