import { element } from "./dom.js";
import { readCookie } from "./storage.js";

// After this long the first request has probably failed, or been stopped.
const RESUBMIT_AFTER_MS = 5000;

let sentMs = -Infinity;

export function isSubmitting() {
  return performance.now() - sentMs < RESUBMIT_AFTER_MS;
}

/** Sends a form once however often it is pressed, and with the current token. */
export function guardForms() {
  addEventListener("pageshow", () => (sentMs = -Infinity));
  addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || !(form instanceof HTMLFormElement) || form.method !== "post")
      return;
    if (isSubmitting()) return event.preventDefault();
    sentMs = performance.now();
    renewToken(form);
  });
}

/**
 * As a press would: its fields are checked, and its listeners hear of it.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [button]
 */
export function submit(form, button) {
  if (button?.isConnected) return button.click();
  const unseen = form.appendChild(element("button", { hidden: "" }));
  unseen.click();
  unseen.remove();
}

/**
 * What submitting it would send.
 * @param {HTMLFormElement} form
 */
export function formFields(form) {
  renewToken(form);
  return new FormData(form);
}

/** For a request that is no form's. */
export function tokenHeader() {
  return { "X-CSRFToken": readCookie("csrftoken") ?? "" };
}

/**
 * The copies that the service worker keeps were made for nobody in particular.
 * @param {HTMLFormElement} form
 */
function renewToken(form) {
  const token = readCookie("csrftoken");
  if (token) form.querySelector("[name=csrfmiddlewaretoken]")?.setAttribute("value", token);
}
