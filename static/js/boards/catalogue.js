/** What pages know of each game without loading its board, and the shape of what a board offers. */

import { gettext } from "../site/i18n.js";

/**
 * A position, with the effects of the move that led to it. The first effect names the mover.
 * @typedef {{position: {side: number | null}, effects: Array<{seat: number}>}} Frame
 *
 * @typedef {object} BoardState
 * @property {boolean} playing The viewer is in this game, so the board takes the page's keys.
 * @property {boolean} canMove The viewer may move if the position says that it is their turn.
 * @property {string[]} legal
 * @property {string | null} unsent A move that the server has yet to confirm.
 *
 * @typedef {object} Board
 * @property {number} bottom The seat nearest to the viewer.
 * @property {(bottom: number) => void} orient
 * @property {(state: BoardState) => void} setState
 * @property {(frame: any) => void} show
 * @property {(frame: any) => Promise<void>} play
 * @property {() => void} focus
 *
 * @typedef {object} BoardView
 * @property {any} frame
 * @property {number | null} seat The viewer's, or null for a spectator.
 * @property {boolean} [bothSides] The viewer moves for whoever's turn it is.
 * @property {number} starter
 * @property {string[]} names By seat.
 * @property {(move: string) => void} onPlay
 * @property {(why: string) => void} onRefuse
 *
 * @typedef {(frame: any, viewer: number | null, names: string[]) => string} Words
 *
 * All that the pages need of one game.
 * @typedef {object} Kit
 * @property {(container: HTMLElement, view: BoardView) => Board} mountBoard
 * @property {(container: HTMLElement, frame: any, starter: number, bottom?: number) => unknown} mountPicture
 * @property {any} sample A frame that shows what the game looks like.
 * @property {Words} describe The move that led to a frame, for someone who saw it.
 * @property {Words} narrate The same for someone who did not.
 * @property {(frame: any, starter: number) => Array<Node | string>} chip That move, in the list.
 * @property {(frame: any, viewer: number | null, names: string[], turn: number, animating: boolean) => string} prompt
 * @property {(starter: number, moves: string[], setUp?: number[] | null) => Frame[]} [framesOf] If its rules are in the browser.
 * @property {(position: any) => Frame} [stillFrame] If a picture needs more than the position.
 * @property {(frame: any, viewer: number | null, names: string[]) => string | null} [explainEnd]
 * @property {(seat: number, starter: number) => Element} [sideMark] Which pieces are this seat's.
 */

/** @param {string} rules */
export function titleOf(rules) {
  /** @type {Record<string, string>} */
  const titles = {
    "ttt.1": gettext("Tic-Tac-Toe"),
    "four_in_a_row.1": gettext("Four in a Row"),
    "chess.1": gettext("Chess"),
  };
  return titles[rules] ?? "Mangala";
}

/**
 * A sentence for each of the rules' own endings, and the words that a list has for it.
 * @param {string | undefined} reason
 * @returns {{sentence: string, won?: string, lost?: string, drawn?: string} | undefined}
 */
export function wordsFor(reason) {
  return {
    line: { sentence: gettext("The line is complete.") },
    full_board: { sentence: gettext("The board is full, and nobody has a line.") },
    checkmate: {
      sentence: gettext("Checkmate."),
      won: gettext("You won by checkmate"),
      lost: gettext("You lost by checkmate"),
    },
    stalemate: {
      sentence: gettext("Stalemate: no move is left, and the king isn't in check."),
      drawn: gettext("Draw by stalemate"),
    },
    insufficient_material: { sentence: gettext("Too few pieces are left for a checkmate.") },
    move_limit: { sentence: gettext("A game ends after 1,000 moves each.") },
    repetition: {
      sentence: gettext("The same position has occurred three times."),
      drawn: gettext("Draw by repetition"),
    },
    fifty_moves: { sentence: gettext("Fifty moves have passed with no capture or pawn move.") },
    bare_king: { sentence: gettext("Time ran out, but a lone king can't win.") },
    cannot_mate: { sentence: gettext("Time ran out, but the other side could never checkmate.") },
    organiser: { sentence: gettext("The teacher or organiser has ended this game.") },
    challenge_withdrawn: { sentence: gettext("The challenge was withdrawn as it was accepted.") },
  }[reason ?? ""];
}
