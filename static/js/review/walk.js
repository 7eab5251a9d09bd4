/** Where the viewer stands: at a move of the game, and perhaps some moves of their own past it. */

import { moveNumbers } from "../game/scoresheet.js";
import { framesOf, nextFrame } from "../mangala/frames.js";
import { lastOf } from "../site/lists.js";
import { Feed } from "./feed.js";

/** @typedef {{pit: number, frame: import("../mangala/frames.js").Frame, feed: Feed}} Tried */

export class Walk {
  /** @type {Tried[]} */
  tried = [];
  #onChange;

  /**
   * @param {number} starter
   * @param {string[]} moves
   * @param {import("../game/outcome.js").Result | null} ending Null without a result.
   * @param {() => void} onChange Called when results arrive.
   * @param {number[] | null} [setUp] The first board, if it is not the usual one.
   */
  constructor(starter, moves, ending, onChange, setUp) {
    this.starter = starter;
    this.moves = moves;
    this.frames = framesOf(starter, moves, setUp);
    /** The number of the move that was played from each position. */
    this.numbers = moveNumbers(this.frames).slice(1);
    /** The result, if it came before the stones ran out. */
    this.cutShort = ending?.ending === "played_out" ? null : ending;
    this.ply = moves.length;
    this.feed = new Feed("", onChange);
    this.#onChange = onChange;
  }

  get frame() {
    return lastOf(this.tried)?.frame ?? this.frames[this.ply];
  }

  /** The number of the move that is due on the board, or of the last one when the game is over. */
  get number() {
    const frames = [...this.frames.slice(0, this.ply + 1), ...this.tried.map(({ frame }) => frame)];
    const { side } = this.frame.position;
    return lastOf(moveNumbers(side === null ? frames : [...frames, { effects: [{ seat: side }] }]));
  }

  /** The pit that was played from here in the game, if any. */
  get played() {
    return this.tried.length || this.ply === this.moves.length
      ? null
      : Number(this.moves[this.ply]);
  }

  /** @param {number} ply Of the game. */
  verdictAt(ply) {
    const { verdicts } = this.feed.review;
    return verdicts.length ? verdicts[ply - verdicts[0].ply] : undefined;
  }

  /** The verdicts where the viewer left the game, and after each of their moves. */
  get path() {
    const refused = this.feed.trouble && !this.feed.review.verdicts.length;
    const own = this.tried.map(({ feed }) => (refused ? undefined : feed.review.verdicts[0]));
    return [this.verdictAt(this.ply), ...own];
  }

  /**
   * What a seat ends up ahead by.
   * @param {number} seat
   * @param {import("./feed.js").Verdict} verdict
   */
  leadOf(seat, { value }) {
    return seat === this.starter ? value : -value;
  }

  askAgain() {
    for (const { feed } of [this, ...this.tried.slice(-1)]) feed.follow();
  }

  /** @param {number} ply */
  go(ply) {
    for (const { feed } of this.tried.splice(0)) feed.stop();
    this.ply = Math.max(0, Math.min(this.moves.length, ply));
  }

  back() {
    if (this.tried.length) this.tried.pop()?.feed.stop();
    else this.go(this.ply - 1);
  }

  /** @param {number} pit */
  play(pit) {
    if (pit === this.played) return this.go(this.ply + 1);
    const line = [...this.moves.slice(0, this.ply), ...this.tried.map((each) => each.pit), pit];
    const feed = new Feed(line.join(""), this.#onChange);
    this.tried.push({ pit, frame: nextFrame(this.frame, pit), feed });
    feed.follow();
  }
}
