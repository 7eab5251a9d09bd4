/** Forms that ask first (`data-ask`), and those that are sent without leaving the page (`.verb`). */

import { confirmFirst } from "./dialogs.js";
import { find, setText } from "./dom.js";
import { formFields, submit } from "./forms.js";
import { gettext } from "./i18n.js";
import { refusalText } from "./refusals.js";

const REFUSAL_STAYS_MS = 9000;

let hideTimer = 0;

/** @param {import("./live_part.js").LivePart} live */
export function mountVerbs(live) {
  /** @type {WeakSet<HTMLFormElement>} */
  const busy = new WeakSet();
  /** @type {HTMLFormElement | null} */
  let confirmed = null;

  find("main").addEventListener("submit", async (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const quiet = form.classList.contains("verb");
    if (!quiet && (!form.dataset.ask || form === confirmed)) return;
    event.preventDefault();
    if (busy.has(form)) return;
    const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
    // Now, since the page may be redrawn while the question is open.
    const fields = formFields(form);
    if (button?.name) fields.set(button.name, button.value);
    const { ask, then } = form.dataset;
    if (ask && !(await agrees(button, ask))) return;
    if (!quiet) {
      confirmed = form;
      return submit(form, button);
    }
    const section = form.closest("section");
    busy.add(form);
    form.setAttribute("aria-busy", "true");
    const refusal = await send(form.action, fields);
    showRefusal(refusal);
    if (!refusal && then && new URL(then, location.href).href !== location.href) {
      return location.assign(then);
    }
    if (!refusal && !("keeps" in form.dataset)) form.reset();
    const drawn = await live.refresh();
    busy.delete(form);
    form.removeAttribute("aria-busy");
    const keepFocus = () => {
      if (!button || button.isConnected || document.activeElement !== document.body) return;
      if (live.dispatchEvent(new Event("focuslost", { cancelable: true }))) focusNear(section);
    };
    keepFocus();
    if (!drawn) live.addEventListener("change", keepFocus, { once: true });
  });
}

/** @param {Element | null} section Where a button was that has gone with its press. */
function focusNear(section) {
  const heading = 'h2[tabindex="-1"]';
  const own = section?.isConnected && section.querySelector(heading);
  const place = own || document.querySelector(heading) || find("main");
  /** @type {HTMLElement} */ (place).focus({ preventScroll: true });
}

/**
 * @param {HTMLElement | null} button
 * @param {string} text
 */
function agrees(button, text) {
  const yes = button?.textContent?.trim() ?? "";
  return confirmFirst({ title: gettext("Are you sure?"), text, yes, no: gettext("Cancel") });
}

/**
 * @param {string} address
 * @param {FormData} body
 * @returns {Promise<string | null>} Why it was refused, if it was.
 */
export async function send(address, body) {
  const options = { method: "POST", body, headers: { "Mangala-Part": "answer" } };
  const response = await fetch(address, options).catch(() => null);
  if (!response) return refusalText("disconnected");
  const answer = await response.json().catch(() => null);
  if (!answer) return refusalText(response.headers.get("Mangala-Refusal") ?? "");
  return response.ok ? null : answer.text;
}

/** @param {string | null} text */
function showRefusal(text) {
  if (!text) return;
  const line = find("#refusal");
  line.hidden = false;
  setText(line, text);
  clearTimeout(hideTimer);
  hideTimer = setTimeout(() => (line.hidden = true), REFUSAL_STAYS_MS);
}
