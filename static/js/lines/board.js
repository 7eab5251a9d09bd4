/** What Tic-Tac-Toe and Four in a Row share. A move is a control's number. */

import { GridBoard } from "../boards/grid.js";
import { gettext } from "../site/i18n.js";

/**
 * @typedef {object} Frame
 * @property {{board: string, side: number | null, line: number[]}} position
 * @property {Array<{seat: number, cell: number}>} effects
 */

/**
 * @abstract
 * @extends {GridBoard<Frame>}
 */
export class LineBoard extends GridBoard {
  /** Why a control that is not a legal move can't be played. */
  occupied = "";

  /** @param {number} index */
  choose(index) {
    if (this.isPlayable(index)) this.view.onPlay(String(index + 1));
    else this.view.onRefuse(this.occupied);
  }

  /** @param {number} index */
  isPlayable(index) {
    return this.myTurn && this.state.legal.includes(String(index + 1));
  }

  /**
   * Whose mark is in a cell.
   * @param {number} cell
   */
  ownerOf(cell) {
    const mark = this.frame.position.board[cell];
    if (mark === "_") return null;
    return mark === "X" ? this.view.starter : 1 - this.view.starter;
  }

  /**
   * The classes of a cell that has a mark, or that would get the viewer's.
   * @param {number} cell
   * @param {number} index The control that plays into it.
   */
  stateOf(cell, index) {
    const owner = this.ownerOf(cell);
    if (owner !== null) {
      const { position, effects } = this.frame;
      const last = effects[0]?.cell === cell ? " last" : "";
      return `seat-${owner} marked${last}${position.line.includes(cell) ? " winning" : ""}`;
    }
    if (this.state.unsent === String(index + 1)) return `seat-${this.mover} sending`;
    return this.isPlayable(index) ? `seat-${this.mover} offered` : "";
  }

  /**
   * Lights a winning line one mark at a time, so that it is seen before the result covers it.
   * @param {HTMLElement[]} marks By cell.
   * @param {number} afterMs
   */
  celebrate(marks, afterMs) {
    return this.frame.position.line.map((cell, order) =>
      marks[cell].animate(
        { filter: ["none", "brightness(1.6)", "none"] },
        { duration: 600, delay: afterMs + order * 130 },
      ),
    );
  }
}

/**
 * @param {string} yours What to say on the viewer's turn.
 * @returns {import("../boards/catalogue.js").Kit["prompt"]}
 */
export function promptWith(yours) {
  return (_frame, viewer, names, turn) =>
    turn === viewer ? yours : gettext("%(name)s is to move.", { name: names[turn] });
}
