/** Letter keys. The first one given for a letter that can act, does. */

import { isEnabled } from "./dom.js";
import { isOn } from "./storage.js";

// A dialog counts even when this very key has just closed it.
const TAKES_KEYS = "input, select, textarea, dialog[data-modal]";

/**
 * @param {string} key As typed, so a capital needs Shift.
 * @param {HTMLElement | (() => boolean)} action A control to press while it is on offer, or a
 *   function that says whether it did anything.
 */
export function onKey(key, action) {
  addEventListener("keydown", (event) => {
    const held = event.repeat || event.altKey || event.ctrlKey || event.metaKey;
    if (event.key !== key || held || event.defaultPrevented || !isOn("keys")) return;
    const typing = event.target instanceof Element && event.target.closest(TAKES_KEYS);
    if (typing || document.querySelector("dialog[data-modal][open]")) return;
    if (action instanceof HTMLElement ? press(action) : action()) event.preventDefault();
  });
}

/** @param {HTMLElement} control */
function press(control) {
  const offered = !control.hidden && isEnabled(control);
  if (offered) control.click();
  return offered;
}
