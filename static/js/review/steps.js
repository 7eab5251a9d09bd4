/** Stepping through the moves beside a board that can be played on. */

import { find, isShortcut, onPress } from "../site/dom.js";

/** @param {Record<string, () => unknown>} steps By key, which is also its button's `data-step`. */
export function mountSteps(steps) {
  for (const [key, step] of Object.entries(steps)) onPress(find(`[data-step=${key}]`), step);
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const onBoard = find("#board").contains(document.activeElement);
    if (!isShortcut(event) || !(event.key in steps)) return;
    if (onBoard && event.key.startsWith("Arrow")) return;
    event.preventDefault();
    steps[event.key]();
  };
  // Before the board's own listener, which would take the arrows.
  document.addEventListener("keydown", onKey, true);
}
