/** The moves on the analysis board: a main line and its variations, each spelt from the start. */

import { moveNumbers } from "../game/scoresheet.js";
import { firstFrame, nextFrame } from "../mangala/frames.js";
import { writePosition } from "../mangala/position_text.js";
import { legalPits, play, start } from "../mangala/rules.js";

/** @typedef {import("../mangala/rules.js").Position} Position */

// As in bots/analysis/lines.py.
export const LONGEST_LINE = 400;
const LONGEST_VARIATIONS = 2000;

/**
 * How many of the pits can be played in turn, and where that leads.
 * @param {Position} first
 * @param {number[]} pits
 */
export function playable(first, pits) {
  let [position, count] = [first, 0];
  while (count < LONGEST_LINE && legalPits(position).includes(pits[count])) {
    position = play(position, pits[count++]).position;
  }
  return { count, position };
}

/** @type {(first: Position, line: string) => string} */
const legalPart = (first, line) =>
  line.slice(0, playable(first, [...line.slice(0, LONGEST_LINE)].map(Number)).count);

export class Lines {
  /** Which line is shown. The main one is the first. */
  index = 0;

  /**
   * Each line is kept as far as it can be played.
   * @param {Position} first
   * @param {string[]} [lines]
   */
  constructor(first, lines = [""]) {
    this.first = first;
    const [main, ...others] = lines.map((line) => legalPart(first, line));
    this.all = [main, ...new Set(others.filter((line) => !main.startsWith(line)))];
    this.ply = main.length;
    this.frames = this.framesOf(main);
    this.#makeRoom();
  }

  /**
   * @param {Position} first
   * @param {URLSearchParams} query
   */
  static fromQuery(first, query) {
    const variations = (query.get("variations") ?? "").slice(0, LONGEST_VARIATIONS).split(",");
    const lines = new Lines(first, [query.get("moves") ?? "", ...variations]);
    const index = Number(query.get("line"));
    if (lines.all[index]) lines.show(index, lines.all[index].length);
    if (/^\d+$/.test(query.get("at") ?? "")) lines.go(Number(query.get("at")));
    return lines;
  }

  /** What a link or a form needs to bring back these moves. */
  get fields() {
    return {
      position: this.isUsual ? "" : writePosition(this.first),
      moves: this.all[0],
      variations: this.all.slice(1).join(),
    };
  }

  /** The same, and the place in them. */
  get query() {
    const at = this.ply === this.moves.length ? "" : String(this.ply);
    const fields = { ...this.fields, line: String(this.index || ""), at };
    return Object.entries(fields).flatMap(([name, value]) => (value ? `${name}=${value}` : []));
  }

  get isUsual() {
    return writePosition(this.first) === writePosition(start(0));
  }

  get moves() {
    return this.all[this.index];
  }

  get frame() {
    return this.frames[this.ply];
  }

  /** @param {string} line */
  framesOf(line) {
    const frames = [firstFrame(this.first)];
    for (const pit of line) frames.push(nextFrame(frames[frames.length - 1], Number(pit)));
    return frames;
  }

  /**
   * Where a variation leaves the main line.
   * @param {number} index
   */
  forkOf(index) {
    const [main, line] = [this.all[0], this.all[index]];
    const differs = [...line].findIndex((pit, ply) => pit !== main[ply]);
    const ply = Math.max(0, differs);
    return { ply, number: moveNumbers(this.framesOf(line))[ply + 1] };
  }

  /** @param {number} ply */
  go(ply) {
    this.ply = Math.max(0, Math.min(this.moves.length, ply));
  }

  /**
   * @param {number} index
   * @param {number} ply
   */
  show(index, ply) {
    this.index = index;
    this.frames = this.framesOf(this.moves);
    this.go(ply);
  }

  /**
   * Follows a line that has these moves, or lengthens this one, or begins another.
   * @param {string} pits
   */
  play(pits) {
    const wanted = legalPart(this.first, this.moves.slice(0, this.ply) + pits);
    const order = [this.index, ...this.all.keys()];
    const index =
      order.find((each) => this.all[each].startsWith(wanted)) ??
      order.find((each) => wanted.startsWith(this.all[each])) ??
      this.all.length;
    if (!this.all[index]?.startsWith(wanted)) this.all[index] = wanted;
    this.show(index, wanted.length);
    this.#makeRoom();
  }

  /** Makes the line on show the main one. */
  promote() {
    this.all.unshift(...this.all.splice(this.index, 1));
    this.index = 0;
    this.#makeRoom();
  }

  /** Deletes the move on the board and all that follows it. */
  cut() {
    const gone = this.moves.slice(0, this.ply);
    const kept = gone.slice(0, -1);
    const rest = this.all.filter((line) => !line.startsWith(gone));
    if (!rest.some((line) => line.startsWith(kept))) rest.splice(this.index, 0, kept);
    this.all = rest;
    this.show(
      rest.findIndex((line) => line.startsWith(kept)),
      kept.length,
    );
  }

  /** A link has to hold them all, so the oldest variations give way. */
  #makeRoom() {
    while (this.fields.variations.length > LONGEST_VARIATIONS) {
      const oldest = this.index === 1 ? 2 : 1;
      this.all.splice(oldest, 1);
      if (this.index > oldest) this.index -= 1;
    }
  }
}
