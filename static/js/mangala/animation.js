/** Shows a move's effects. A sowing with its capture fits the clock's allowance of 1.5 s. */

import { pause } from "../site/delays.js";
import { playSound } from "../site/sound.js";
import { isStore, storeOf } from "./rules.js";

/** @typedef {import("./view.js").BoardView} BoardView */
/** @typedef {typeof playSound} Sound */

const LIFT_MS = 140;
const STEP_MS = 190;
const SOWING_MS = 800;
const DROP_MS = 170;
const FLIGHT_MS = 340;
const STILL_MS = 350;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Leaves the view somewhere on the way when skipped; the caller then draws the frame.
 * @param {BoardView} view
 * @param {import("./frames.js").Frame} frame
 * @param {AbortSignal} skipped
 * @param {Sound} [sound]
 */
export async function animate(view, frame, skipped, sound = playSound) {
  if (reducedMotion.matches) {
    sound(frame.effects.some((effect) => "stones" in effect) ? "capture" : "stone");
    view.draw(frame);
    // Without this, the second half of a double tap would spend an extra turn.
    await pause(STILL_MS, skipped);
    return;
  }
  view.mark(frame.turn.slice(0, frame.turn.length - frame.effects.length + 1));
  for (const effect of frame.effects) {
    if (skipped.aborted) return;
    if (effect.type === "sown") await sow(view, effect, skipped, sound);
    else if (effect.type !== "extra_turn") await bank(view, effect, skipped, sound);
  }
}

/**
 * @param {BoardView} view
 * @param {import("./rules.js").Sown} sown
 * @param {AbortSignal} skipped
 * @param {Sound} sound
 */
async function sow(view, { source, holes }, skipped, sound) {
  const stones = stonesIn(view, source);
  let over = handOver(view, source);
  view.hand.element.animate([over, over], { duration: 1, fill: "forwards" });
  fly(stones, LIFT_MS, () => view.hand.set([...stones].reverse()));
  view.recount(source);
  await pause(LIFT_MS, skipped);

  const stepMs = Math.min(STEP_MS, SOWING_MS / holes.length);
  for (const [index, hole] of holes.entries()) {
    if (skipped.aborted) return;
    const path = [over, handOver(view, hole)];
    over = path[1];
    view.hand.element.animate(path, { duration: stepMs, fill: "forwards", easing: "ease-in-out" });
    await pause(hole === source && index === 0 ? stepMs / 2 : stepMs, skipped);
    if (skipped.aborted) return;
    fly([stones[index]], DROP_MS, () => view.holes[hole].pile.add(stones[index]));
    view.recount(hole);
    sound(isStore(hole) ? "store" : "stone", 1 + index * 0.025);
  }
  await pause(DROP_MS, skipped);
}

/**
 * @param {BoardView} view
 * @param {import("./rules.js").Taken} taken
 * @param {AbortSignal} skipped
 * @param {Sound} sound
 */
async function bank(view, { type, seat, holes }, skipped, sound) {
  for (const hole of holes) view.holes[hole].element.dataset.last = "taken";
  await pause(type === "swept" ? 600 : 110, skipped);
  if (skipped.aborted) return;
  const store = storeOf(seat);
  const stones = holes.flatMap((hole) => stonesIn(view, hole));
  const flightMs = type === "swept" ? FLIGHT_MS * 2 : FLIGHT_MS;
  fly(stones, flightMs, () => {
    for (const stone of stones) view.holes[store].pile.add(stone);
  });
  for (const hole of [...holes, store]) view.recount(hole);
  sound("capture");
  await pause(flightMs, skipped);
}

/**
 * @param {BoardView} view
 * @param {number} hole
 */
function stonesIn(view, hole) {
  return /** @type {HTMLElement[]} */ ([...view.holes[hole].pile.element.children]);
}

/**
 * @param {BoardView} view
 * @param {number} hole
 * @returns {Keyframe}
 */
function handOver(view, hole) {
  const board = view.element.getBoundingClientRect();
  const pile = view.holes[hole].pile.element.getBoundingClientRect();
  return { transform: `translate(${pile.x - board.x}px, ${pile.y - board.y}px)` };
}

/**
 * Moves stones in the document, and flies each from where it was to where it now is.
 * @param {HTMLElement[]} stones
 * @param {number} ms
 * @param {() => void} move
 */
function fly(stones, ms, move) {
  const before = stones.map((stone) => stone.getBoundingClientRect());
  for (const stone of stones) for (const running of stone.getAnimations()) running.cancel();
  move();
  const after = stones.map((stone) => stone.getBoundingClientRect());
  for (const [index, stone] of stones.entries()) {
    const [from, to] = [before[index], after[index]];
    const x = from.x + from.width / 2 - to.x - to.width / 2;
    const y = from.y + from.height / 2 - to.y - to.height / 2;
    const delay = (index / stones.length) * ms * 0.3;
    stone.animate(
      [
        { transform: `translate(${x}px, ${y}px) scale(${from.width / to.width || 1})`, zIndex: 5 },
        { zIndex: 5 },
      ],
      { duration: ms - delay, delay, fill: "backwards", easing: "cubic-bezier(.4, 0, .3, 1)" },
    );
  }
}
