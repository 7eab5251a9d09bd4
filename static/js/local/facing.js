/** Whether the far side's name, numerals and clock face its player, or the room. */

import { find, onPress } from "../site/dom.js";
import { recall, remember } from "../site/storage.js";

// Larger screens that take touches hang on a wall.
const LARGEST_TABLET_PX = 1400;

export function liesFlat() {
  const small = Math.max(screen.width, screen.height) <= LARGEST_TABLET_PX;
  const guess = small && matchMedia("(pointer: coarse)").matches ? "flat" : "upright";
  return (recall("facing") ?? guess) === "flat";
}

/** @param {boolean} flat */
export function setFacing(flat) {
  remember("facing", flat ? "flat" : "upright");
  draw();
}

function draw() {
  find("main").classList.toggle("flat", liesFlat());
  find("#facing").setAttribute("aria-pressed", String(liesFlat()));
}

/** @param {import("../game/page.js").AnyPage} page */
export function mountFacing(page) {
  const button = find("#facing");
  button.hidden = false;
  onPress(button, () => setFacing(!liesFlat()));
  draw();
  page.onDraw(() => {
    find("main").classList.toggle("far-to-move", page.shownTurn === 1 - page.board.bottom);
  });
}
