/** Squares and pieces: where they are, what they are called and how they look. */

import { element, symbol } from "../site/dom.js";
import { gettext } from "../site/i18n.js";

/**
 * `board` runs from a8 to h1, with White's pieces in capitals. `unsafe` are the moves that only
 * the king's safety forbids.
 * @typedef {{board: string, side: number | null, check: boolean, unsafe: string[]}} Position
 * @typedef {object} Moved
 * @property {number} seat
 * @property {string} piece
 * @property {string} source
 * @property {string} target
 * @property {string} san
 * @property {string | null} captured
 * @property {string | null} promoted
 * @property {string[] | null} rook
 * @typedef {{position: Position, effects: Moved[]}} Frame
 */

export const SQUARES = [..."87654321"].flatMap((rank) =>
  [..."abcdefgh"].map((file) => file + rank),
);

/**
 * @param {Position} position
 * @param {string} square
 */
export function pieceAt({ board }, square) {
  return board[SQUARES.indexOf(square)].replace("_", "");
}

/** @param {string} piece */
export function isWhite(piece) {
  return piece !== piece.toLowerCase();
}

/**
 * @param {string} kind In lower case.
 * @param {boolean} white
 */
export function coloured(kind, white) {
  return white ? kind.toUpperCase() : kind;
}

/** @param {string} piece */
export function drawPiece(piece) {
  // Browsers keep the sprite for a week, so a change to it needs a new address.
  return element("span", { class: "piece" }, symbol(`/pieces.svg?v=2#${piece}`, "drawing"));
}

/** @param {string} piece */
export function kindName(piece) {
  /** @type {Record<string, string>} */
  const names = {
    p: gettext("pawn"),
    n: gettext("knight"),
    b: gettext("bishop"),
    r: gettext("rook"),
    q: gettext("queen"),
    k: gettext("king"),
  };
  return names[piece.toLowerCase()];
}

/** @param {string} piece */
export function pieceName(piece) {
  const values = { piece: kindName(piece) };
  return isWhite(piece) ? gettext("white %(piece)s", values) : gettext("black %(piece)s", values);
}
