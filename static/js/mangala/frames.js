/**
 * A frame is a position with each stone named, so that stones keep their colour and place.
 * The same moves give the same frames in every tab.
 */

import { play, start, storeOf } from "./rules.js";

/**
 * @typedef {object} Frame
 * @property {import("./rules.js").Position} position
 * @property {number[][]} stones The stones in each hole, in the order in which they arrived.
 * @property {import("./rules.js").Effect[]} effects What led here; the sowing comes first.
 * @property {import("./rules.js").Effect[]} turn The effects of the whole turn so far.
 */

/**
 * @param {import("./rules.js").Position} position
 * @returns {Frame}
 */
export function firstFrame(position) {
  let next = 0;
  const stones = position.board.map((count) => Array.from({ length: count }, () => next++));
  return { position, stones, effects: [], turn: [] };
}

/**
 * @param {Frame} frame
 * @param {number} pit
 * @returns {Frame}
 */
export function nextFrame(frame, pit) {
  const { position, effects } = play(frame.position, pit);
  const stones = frame.stones.map((pile) => [...pile]);
  for (const effect of effects) {
    if (effect.type === "sown") {
      const hand = stones[effect.source].splice(0);
      for (const [index, hole] of effect.holes.entries()) stones[hole].push(hand[index]);
    } else if (effect.type !== "extra_turn") {
      for (const hole of effect.holes) stones[storeOf(effect.seat)].push(...stones[hole].splice(0));
    }
  }
  const sameTurn = frame.effects.some((effect) => effect.type === "extra_turn");
  return { position, stones, effects, turn: sameTurn ? [...frame.turn, ...effects] : effects };
}

/**
 * @param {number} starter
 * @param {string[]} moves
 * @param {number[] | null} [board] The first, if it is not the usual one.
 * @returns {Frame[]} The start, then one frame for each move.
 */
export function framesOf(starter, moves, board) {
  const frames = [firstFrame(board ? { board, side: starter } : start(starter))];
  for (const move of moves) frames.push(nextFrame(frames[frames.length - 1], Number(move)));
  return frames;
}

/**
 * The sowing that led to a frame.
 * @param {Frame} frame Any but the first.
 */
export function sowingOf(frame) {
  return /** @type {import("./rules.js").Sown} */ (frame.effects[0]);
}
