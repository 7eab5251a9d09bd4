/** Carries a piece with the pointer. A press that goes nowhere is left to be a click. */

const SLOP_PX = 6;

/**
 * @param {HTMLElement[]} squares
 * @param {object} board
 * @param {(index: number) => boolean} board.canLift
 * @param {(index: number) => void} board.lift
 * @param {(index: number) => void} board.drop
 */
export function allowDragging(squares, { canLift, lift, drop }) {
  for (const [index, square] of squares.entries()) {
    square.addEventListener("pointerdown", (down) => {
      const piece = square.querySelector("svg");
      if (!piece || down.button !== 0 || !down.isPrimary || !canLift(index)) return;
      const gesture = new AbortController();
      const { signal } = gesture;
      let carried = false;

      /** @param {PointerEvent} event */
      const carry = ({ clientX, clientY }) => {
        const [x, y] = [clientX - down.clientX, clientY - down.clientY];
        if (!carried && Math.hypot(x, y) < SLOP_PX) return;
        if (!carried) lift(index);
        carried = true;
        piece.classList.add("carried");
        piece.style.transform = `translate(${x}px, ${y}px) scale(1.2)`;
      };
      /** @param {PointerEvent} event */
      const release = ({ type, clientX, clientY }) => {
        gesture.abort();
        piece.classList.remove("carried");
        piece.style.transform = "";
        if (!carried || type !== "pointerup") return;
        // The click that follows would put the piece down again.
        const swallow = (/** @type {Event} */ click) => click.stopPropagation();
        addEventListener("click", swallow, { capture: true, once: true });
        setTimeout(() => removeEventListener("click", swallow, true), 50);
        const under = document.elementFromPoint(clientX, clientY);
        const target = squares.findIndex((each) => each.contains(under));
        if (target >= 0 && target !== index) drop(target);
      };
      addEventListener("pointermove", carry, { signal });
      addEventListener("pointerup", release, { signal });
      addEventListener("pointercancel", release, { signal });
    });
  }
}
