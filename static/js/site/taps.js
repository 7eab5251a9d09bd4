/** The second half of a double tap must not press what the first half uncovered, or opened. */

const DOUBLE_TAP_MS = 400;
const SAME_PLACE_PX = 24;

export function guardAgainstDoubleTaps() {
  /** @type {{control: Element, x: number, y: number, atMs: number} | undefined} */
  let first;
  let touchedAgain = false;

  /** @param {MouseEvent} event */
  function isStray(event) {
    // A mouse's presses are counted in `detail`, but not every phone's. A key's press has none.
    if (!first || event.detail === 0 || (event.detail === 1 && !touchedAgain)) return false;
    return !first.control.contains(document.elementFromPoint(first.x, first.y));
  }

  /** @param {PointerEvent} event */
  function notePointer({ pointerType, timeStamp, clientX, clientY }) {
    touchedAgain =
      first !== undefined &&
      pointerType !== "mouse" &&
      timeStamp - first.atMs < DOUBLE_TAP_MS &&
      Math.hypot(clientX - first.x, clientY - first.y) < SAME_PLACE_PX;
  }

  /** @param {MouseEvent} event */
  function judge(event) {
    if (isStray(event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.type === "click" && event.detail > 0 && event.target instanceof Element) {
      const control = event.target.closest("a, button, label") ?? event.target;
      first = { control, x: event.clientX, y: event.clientY, atMs: event.timeStamp };
    }
  }

  addEventListener("pointerdown", notePointer, true);
  // A field takes the focus, and a menu opens, before the click.
  addEventListener("mousedown", judge, true);
  addEventListener("click", judge, true);
}
