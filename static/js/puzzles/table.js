/** A puzzle on the board: its position, the moves so far, and the words under it. */

import { Board, boardRefusalText } from "../mangala/board.js";
import { narrateMove } from "../mangala/commentary.js";
import { firstFrame, nextFrame } from "../mangala/frames.js";
import { start } from "../mangala/rules.js";
import { announce } from "../site/announce.js";
import { pause } from "../site/delays.js";
import { element, find } from "../site/dom.js";
import { gettext } from "../site/i18n.js";

/**
 * @typedef {import("../mangala/frames.js").Frame} Frame
 * @typedef {{moves: string, value: number}} Refutation
 * @typedef {{right: string, reply: string, wrong: Record<string, Refutation>}} Step
 * @typedef {{id: string, board: number[], goal: string, defends?: boolean, steps: Step[], played?: string}} Puzzle
 */

export class Table {
  names = [gettext("You"), gettext("Your opponent")];
  frame = firstFrame(start(0));
  board;
  /** Aborted by whatever the table is asked to do next. */
  #doing = new AbortController();

  /** @param {(pit: number) => void} onPlay */
  constructor(onPlay) {
    this.board = new Board(find("#board"), {
      frame: this.frame,
      seat: 0,
      names: this.names,
      onPlay,
      onRefuse: (why) => this.board.canMove && this.say("wrong", boardRefusalText(why)),
    });
  }

  /** @param {Frame} frame */
  show(frame) {
    this.#doing.abort();
    this.frame = frame;
    this.board.show(frame);
    this.board.setTags(new Map());
  }

  /** @param {boolean} canMove */
  allow(canMove) {
    this.board.setState({ playing: true, canMove });
  }

  /**
   * @param {string} moves
   * @param {number} betweenMs
   * @param {(frame: Frame) => void} [onMove]
   * @returns {Promise<boolean>} False if something else was shown meanwhile.
   */
  async play(moves, betweenMs, onMove) {
    this.show(this.frame);
    this.allow(false);
    this.#doing = new AbortController();
    const { signal } = this.#doing;
    for (const [index, pit] of [...moves].entries()) {
      if (index) await pause(betweenMs, signal);
      if (signal.aborted) return false;
      this.frame = nextFrame(this.frame, Number(pit));
      announce(narrateMove(this.frame, 0, this.names));
      onMove?.(this.frame);
      await this.board.play(this.frame);
    }
    return !signal.aborted;
  }

  /** @type {(tone: "task" | "right" | "wrong", text: string, more?: string) => void} */
  say(tone, text, more = "") {
    find("#coach").dataset.tone = tone;
    find("#coach p").replaceChildren(element("strong", {}, text), " ", more);
    announce(`${text} ${more}`);
  }
}
