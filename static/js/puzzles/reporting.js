/** Tells the server what happened, in order, and goes on trying while it can't be reached. */

import { pause } from "../site/delays.js";
import { find, setText } from "../site/dom.js";
import { formFields } from "../site/forms.js";
import { refusalText } from "../site/refusals.js";

const RETRY_AFTER_MS = 1500;

/** @type {Promise<unknown>} */
let earlier = Promise.resolve();

/**
 * @param {string} address
 * @param {Record<string, string>} [fields] Beside those of the page's form.
 * @returns {Promise<any>} The answer, or null if it was refused, which the page then says.
 */
export function report(address, fields = {}) {
  const answer = earlier.then(() => send(address, fields));
  earlier = answer;
  return answer;
}

/** Resolves once the server has had everything so far. */
export function reported() {
  return earlier;
}

/** @type {(address: string, fields: Record<string, string>) => Promise<any>} */
async function send(address, fields) {
  for (;;) {
    const body = formFields(/** @type {HTMLFormElement} */ (find("#report")));
    for (const [name, value] of Object.entries(fields)) body.set(name, value);
    // Kept alive, since the page may be left before it has gone.
    const options = { method: "POST", body, keepalive: true };
    const response = await fetch(address, options).catch(() => null);
    if (response && response.status < 500) {
      const answer = await response.json().catch(() => null);
      showTrouble(response.ok ? "" : (answer?.text ?? refusalText("unknown")));
      return response.ok ? answer : null;
    }
    showTrouble(refusalText("disconnected"));
    await pause(RETRY_AFTER_MS);
  }
}

/** @param {string} text */
function showTrouble(text) {
  find("#trouble").hidden = !text;
  setText(find("#trouble"), text);
}
