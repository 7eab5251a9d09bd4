/** Tells the stylesheets how much room a board has. */

const NARROW_PX = 600;
const TINY_PX = 200;

const observer = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    fit(/** @type {HTMLElement} */ (target), contentRect);
  }
});

/**
 * @param {HTMLElement} frame
 * @param {HTMLElement} board
 */
export function putInFrame(frame, board) {
  frame.replaceChildren(board);
  observer.observe(frame);
  // The observer reports before the next paint, but a board may be played on sooner.
  if (frame.id === "board") fit(frame, frame.getBoundingClientRect());
}

/**
 * @param {HTMLElement} frame
 * @param {DOMRectReadOnly} size
 */
function fit(frame, { width, height }) {
  const narrow = width <= NARROW_PX && !frame.matches(".picture, .small");
  frame.style.setProperty("--frame-width", `${width}px`);
  frame.style.setProperty("--frame-height", `${height}px`);
  frame.toggleAttribute("data-narrow", narrow);
  frame.toggleAttribute("data-stacked", narrow && width <= height * 1.5);
  frame.toggleAttribute("data-tiny", width <= TINY_PX && frame.matches(".small"));
}
