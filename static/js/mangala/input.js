/** Pointer, touch and keyboard on the board. */

import { isShortcut, keyboardFocus } from "../site/dom.js";
import { isOn } from "../site/storage.js";
import { holeOf, isStore, ownerOf, pitOf } from "./rules.js";

const HOLD_MS = 650;

/**
 * @typedef {object} Controls
 * @property {() => number} bottom The seat nearest to the viewer.
 * @property {() => number} mover The seat whose pits the number keys play.
 * @property {() => boolean} playing Whether the page's keys belong to this board.
 * @property {() => boolean} skip Ends a running animation, and says whether there was one.
 * @property {(hole: number | null) => void} point
 * @property {(hole: number) => void} hold
 * @property {(hole: number) => void} choose
 */

/**
 * @param {import("./view.js").BoardView} view
 * @param {Controls} controls
 */
export function listen(view, controls) {
  // A press that skipped an animation, or was held for the preview, plays nothing.
  let spent = false;
  let holdTimer = 0;

  view.element.addEventListener("pointerdown", () => (spent = controls.skip()), true);
  view.element.addEventListener("contextmenu", (event) => event.preventDefault());

  for (const [hole, { element: pit }] of view.holes.entries()) {
    if (isStore(hole)) continue;
    const release = () => {
      clearTimeout(holdTimer);
      controls.point(null);
    };
    pit.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch") controls.point(hole);
    });
    pit.addEventListener("pointerdown", (event) => {
      if (event.pointerType !== "touch" || !isOn("preview")) return;
      controls.point(hole);
      holdTimer = setTimeout(() => {
        spent = true;
        controls.hold(hole);
      }, HOLD_MS);
    });
    pit.addEventListener("focus", () => pit.matches(keyboardFocus()) && controls.point(hole));
    for (const type of ["pointerleave", "pointercancel", "blur"]) {
      pit.addEventListener(type, release);
    }
    pit.addEventListener("click", (event) => {
      const byKey = event.detail === 0;
      if (byKey ? !controls.skip() : !spent) controls.choose(hole);
      spent = false;
    });
  }

  document.addEventListener("keydown", (event) => {
    if (!isShortcut(event) || !controls.playing()) return;
    const focused = view.holes.findIndex((hole) => hole.element === document.activeElement);
    if (/^[1-6]$/.test(event.key) && (focused >= 0 || isOn("keys"))) {
      if (event.repeat || controls.skip()) return;
      controls.choose(holeOf(controls.mover(), Number(event.key)));
      return;
    }
    const target = neighbour(focused, event.key, controls.bottom());
    if (target === null) return;
    event.preventDefault();
    view.holes[target].element.focus();
  });
}

/**
 * The pit that an arrow key leads to, as the viewer sees the board.
 * @param {number} hole The focused pit, or -1.
 * @param {string} key
 * @param {number} bottom
 */
function neighbour(hole, key, bottom) {
  if (key === "ArrowUp" || key === "ArrowDown") {
    if (hole < 0) return null;
    return (ownerOf(hole) === bottom) === (key === "ArrowUp") ? 12 - hole : hole;
  }
  if (key !== "ArrowLeft" && key !== "ArrowRight") return null;
  if (hole < 0) return holeOf(bottom, key === "ArrowRight" ? 1 : 6);
  const onward = (ownerOf(hole) === bottom) === (key === "ArrowRight");
  return holeOf(ownerOf(hole), Math.min(6, Math.max(1, pitOf(hole) + (onward ? 1 : -1))));
}
