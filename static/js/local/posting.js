import { abortAfter } from "../site/delays.js";
import { tokenHeader } from "../site/forms.js";
import { gettext } from "../site/i18n.js";
import { refusalText } from "../site/refusals.js";

const ANSWER_WITHIN_MS = 8000;

/**
 * Sends a form's fields without leaving the page.
 * @param {string} address
 * @param {Record<string, string>} fields
 * @returns {Promise<{answer: any} | {problem: string}>} The problem is a sentence to show.
 */
export async function post(address, fields) {
  const response = await fetch(address, {
    method: "POST",
    body: new URLSearchParams(fields),
    headers: tokenHeader(),
    signal: abortAfter(ANSWER_WITHIN_MS),
  }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return { answer };
  const unreachable = gettext("This needs a connection. Try again when you are online.");
  return { problem: answer?.text ?? (response ? refusalText("") : unreachable) };
}
