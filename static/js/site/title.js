/** The tab's title, which calls a player who is looking elsewhere. */

const served = document.title;
const siteName = document.querySelector("meta[property='og:site_name']")?.getAttribute("content");
let plain = served;
let written = served;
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
  plain = subject ? `${subject} · ${siteName}` : served;
  draw();
}

function draw() {
  const latest = [...calls.values()].pop();
  const title = latest ? `● ${latest} · ${plain}` : plain;
  // Not compared with the title itself, which a browser may have translated.
  if (written !== title) document.title = title;
  written = title;
}
