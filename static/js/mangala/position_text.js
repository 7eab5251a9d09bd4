/** A position as text, the twin of games/rules/position_text.py. */

import { legalPits } from "./rules.js";

/** @typedef {import("./rules.js").Position} Position */

export const STONES = 48;

/** @param {Position} position One that is not over. */
export function writePosition({ board, side }) {
  return [...board, side ? "n" : "s"].join("-");
}

/**
 * Why a board can't be played on, if it can't.
 * @param {number[]} board
 */
export function faultOf(board) {
  if (board.reduce((sum, stones) => sum + stones, 0) !== STONES) return "stones";
  return [0, 1].every((side) => legalPits({ board, side }).length) ? null : "empty_row";
}

/**
 * @param {string} text
 * @returns {Position}
 * @throws {RangeError} Its message is the fault: "form", "stones" or "empty_row".
 */
export function readPosition(text) {
  const board = text.split("-", 14).map(Number);
  const fault = /^(\d{1,2}-){14}[sn]$/.test(text) ? faultOf(board) : "form";
  if (fault) throw new RangeError(fault);
  return { board, side: text.endsWith("s") ? 0 : 1 };
}
