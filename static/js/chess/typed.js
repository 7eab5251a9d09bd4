/** Reads a typed move, by its squares or in standard notation. It knows the moves, not the rules. */

import { gettext } from "../site/i18n.js";
import { pieceAt } from "./pieces.js";

const MOVE = /^([a-h])?([1-8])?([a-h][1-8])([qrbn])?$/;

/**
 * @param {string} text
 * @param {import("./pieces.js").Position} position
 * @param {string[]} legal
 * @returns {{move: string} | {why: string}}
 */
export function readMove(text, position, legal) {
  const bare = text
    .normalize("NFKC")
    .trim()
    .replace(/^\d+\s*\.+|e\.?p\.?(?=\W*$)/gi, "")
    .replace(/[\s\p{Pd}\p{Cf}x×:=/()+#!?]/giu, "");
  const readings = readingsOf(bare, position);
  if (readings.length === 0) {
    return { why: gettext("That isn't a move. Type one such as e2e4, e7e8n or Nf3.") };
  }
  const [found = []] = readings.map((fits) => legal.filter(fits)).filter(({ length }) => length);
  if (found.length === 1) return { move: found[0] };
  if (new Set(found.map((move) => move.slice(0, 4))).size === 1) {
    return { why: gettext("Add what the pawn becomes: q, r, b or n.") };
  }
  if (found.length) return { why: gettext("More than one piece can go there. Type both squares.") };
  const unsafe = readings.some((fits) => position.unsafe.some(fits));
  return { why: unsafe ? unsafeText(position) : gettext("No such piece of yours can go there.") };
}

/** @param {import("./pieces.js").Position} position */
export function unsafeText({ check }) {
  return check
    ? gettext("Your king would still be in check.")
    : gettext("That would put your king in check.");
}

/**
 * The likelier reading comes first: "bc4" may be a pawn's capture or a bishop's move.
 * @param {string} bare
 * @param {import("./pieces.js").Position} position
 * @returns {Array<(move: string) => boolean>}
 */
function readingsOf(bare, position) {
  const text = bare.toLowerCase();
  const kindOf = (/** @type {string} */ move) => pieceAt(position, move.slice(0, 2)).toLowerCase();
  if (/^[o0]{2,3}$/.test(text)) {
    const path = text.length === 2 ? /^e.g/ : /^e.c/;
    return [(move) => kindOf(move) === "k" && path.test(move)];
  }

  /** @type {(kind: string | null, rest: string) => Array<(move: string) => boolean>} */
  const reading = (kind, rest) => {
    const [, file, rank, target, promoted] = MOVE.exec(rest) ?? [];
    if (!target) return [];
    // Both squares name any piece; without a letter, anything less is a pawn's move.
    const wanted = kind ?? (file && rank ? null : "p");
    const fromFile = file ?? (wanted === "p" ? target[0] : null);
    return [
      (move) =>
        move.slice(2, 4) === target &&
        (wanted === null || kindOf(move) === wanted) &&
        move[0] === (fromFile ?? move[0]) &&
        move[1] === (rank ?? move[1]) &&
        move[4] === (promoted ?? move[4]),
    ];
  };
  const unlettered = reading(null, text);
  const lettered = /^[kqrbnp]/.test(text) ? reading(text[0], text.slice(1)) : [];
  if (bare[0] !== "B") return [...unlettered, ...lettered];
  // A phone capitalises "b2b4", but "Bxc4" never means the pawn.
  return /^b[1-8][a-h]/.test(text)
    ? [...unlettered, ...lettered]
    : lettered.length
      ? lettered
      : unlettered;
}
