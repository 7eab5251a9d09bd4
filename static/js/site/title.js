/** The tab's title, which calls a player who is looking elsewhere. */

const served = document.title;
let plain = served;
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

/** @param {string | null} subject What the page is about now. Null is what it came with. */
export function setSubject(subject) {
  plain = subject ? `${subject} · Mangala` : served;
  draw();
}

function draw() {
  const latest = [...calls.values()].pop();
  const title = latest ? `● ${latest} · ${plain}` : plain;
  if (document.title !== title) document.title = title;
}
