/** Which move the board shows. It follows the game one move at a time, or stays where it is put. */

import { pause } from "../site/delays.js";
import { moveNumbers } from "./scoresheet.js";

const BETWEEN_MOVES_MS = 350;
// Further behind than this, as after a long disconnection, the board jumps to the present.
const MOST_QUEUED = 8;

/** Fires "change" when its fields do, and "move" with each frame that it follows to. */
export class Playback extends EventTarget {
  #board;
  #running = false;
  #restUntilMs = 0;
  following = true;
  animating = false;
  /** Extra rest between moves, for a viewer who is reading about each. */
  readingMs = 0;

  /**
   * @param {Pick<import("../boards/catalogue.js").Board, "show" | "play">} board
   * @param {string[]} moves
   * @param {any[]} frames The start, then one for each move.
   */
  constructor(board, moves, frames) {
    super();
    this.#board = board;
    this.moves = moves;
    this.frames = frames;
    this.numbers = moveNumbers(frames);
    this.ply = moves.length;
    board.show(this.frame);
  }

  get frame() {
    return this.frames[this.ply];
  }

  get lastPly() {
    return this.frames.length - 1;
  }

  /**
   * The seat that made a move.
   * @param {number} ply From 1.
   * @returns {number}
   */
  moverOf(ply) {
    return this.frames[ply].effects[0].seat;
  }

  /** @param {number | null} seat */
  hasMoved(seat) {
    return this.moves.some((_, ply) => this.moverOf(ply + 1) === seat);
  }

  /** Whether the board shows the latest position, at rest. */
  get settled() {
    return this.ply === this.lastPly && !this.animating;
  }

  /**
   * @param {string[]} moves
   * @param {any[]} frames
   */
  setFrames(moves, frames) {
    const kept = this.moves.slice(0, this.ply).every((move, ply) => move === moves[ply]);
    if (moves.join() === this.moves.join()) return;
    this.moves = moves;
    this.frames = frames;
    this.numbers = moveNumbers(frames);
    if (!kept || (!this.following && this.ply === this.lastPly)) this.goTo(this.lastPly);
    this.#follow();
  }

  /**
   * Shows another game, at its last move.
   * @param {string[]} moves
   * @param {any[]} frames
   */
  reset(moves, frames) {
    Object.assign(this, { moves, frames, numbers: moveNumbers(frames), ply: moves.length });
    this.goTo(this.ply);
  }

  /** @param {number} wanted */
  async goTo(wanted) {
    const ply = Math.min(this.lastPly, Math.max(0, wanted));
    const onward = ply === this.ply + 1;
    this.ply = ply;
    this.following = ply === this.lastPly;
    if (!onward) {
      this.animating = false;
      this.#board.show(this.frame);
    }
    this.#changed();
    if (onward) await this.#board.play(this.frame);
  }

  async #follow() {
    if (this.#running) return;
    this.#running = true;
    while (this.following && this.ply < this.lastPly) {
      const hurried = document.hidden || this.lastPly - this.ply > MOST_QUEUED;
      const restMs = this.#restUntilMs - performance.now();
      if (restMs > 0 && !hurried) {
        await pause(restMs);
        continue;
      }
      this.ply += 1;
      this.dispatchEvent(new CustomEvent("move", { detail: this.frame }));
      if (hurried) this.#board.show(this.frame);
      else await this.#animate();
    }
    this.#running = false;
    this.#changed();
  }

  /** Lets the next move start at once: the viewer made it, so there is nothing to take in. */
  skipRest() {
    this.#restUntilMs = 0;
  }

  async #animate() {
    this.animating = true;
    this.#changed();
    await this.#board.play(this.frame);
    this.animating = false;
    this.#restUntilMs = performance.now() + BETWEEN_MOVES_MS + this.readingMs;
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
