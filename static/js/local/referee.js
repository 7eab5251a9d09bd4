/** Who says what a move does: the browser for Mangala, and the server for the other games. */

import { framesOf } from "../mangala/frames.js";
import { legalPits, storeOf } from "../mangala/rules.js";
import { post } from "./posting.js";

/** @typedef {import("./sitting.js").Step} Step */

export const MANGALA = "mangala.1";

/** @param {number[]} board */
export const storesOf = (board) => [0, 1].map((seat) => board[storeOf(seat)]);

/**
 * Throws if a move is not legal.
 * @param {number} starter
 * @param {string[]} moves
 * @param {number[]} [setUp]
 * @returns {Step[]}
 */
export function mangalaSteps(starter, moves, setUp) {
  return framesOf(starter, moves, setUp).map((frame) => {
    const [south, north] = storesOf(frame.position.board);
    const winner = south === north ? null : Number(north > south);
    return {
      ...frame,
      legal: legalPits(frame.position).map(String),
      claim: null,
      outcome: frame.position.side === null ? { winner, reason: "" } : null,
      time_outs: [1, 0].map((other) => ({ winner: other, reason: "" })),
    };
  });
}

/**
 * @param {string} rules
 * @param {number} starter
 * @param {string[]} moves
 * @returns {Promise<{answer: Step} | {problem: string}>}
 */
export function askServer(rules, starter, moves) {
  return post("/local/step/", { rules, starter: String(starter), moves: moves.join(" ") });
}
