/** Three minutes of puzzles. The page goes on at once, and the server's count is the score. */

import { firstFrame } from "../mangala/frames.js";
import { formatClock } from "../site/clock.js";
import { pause } from "../site/delays.js";
import { find, setText } from "../site/dom.js";
import { playSound } from "../site/sound.js";
import { report } from "./reporting.js";
import { Table } from "./table.js";
import { word } from "./words.js";

/**
 * @typedef {object} Run
 * @property {import("./table.js").Puzzle[]} puzzles
 * @property {number} answered
 * @property {number} solved
 * @property {number} left_ms
 * @property {number} wrong_costs_ms
 */

const BETWEEN_MS = 150;
const BEFORE_NEXT_MS = 350;
const LOW_MS = 15_000;

export class Sprint {
  #table = new Table((pit) => this.#try(String(pit)));
  #onEnd;
  /** @type {Run} */
  #run = { puzzles: [], answered: 0, solved: 0, left_ms: 0, wrong_costs_ms: 0 };
  #moves = "";
  #endsMs = 0;
  #timer = 0;
  #running = new AbortController();
  /** @type {Promise<{solved: number} | null> | null} */
  #lastReport = null;
  /** @type {string[]} */
  #missed = [];

  /** @param {(solved: number, missedIds: string[]) => void} onEnd */
  constructor(onEnd) {
    this.#onEnd = onEnd;
  }

  /** @param {Run} run */
  begin(run) {
    this.#run = run;
    this.#missed = [];
    this.#lastReport = null;
    this.#running = new AbortController();
    this.#endsMs = performance.now() + run.left_ms;
    this.#timer = setInterval(() => this.#tick(), 200);
    this.#open();
    this.#tick();
  }

  #open() {
    const puzzle = this.#run.puzzles[this.#run.answered];
    if (!puzzle) return this.#end();
    this.#moves = "";
    this.#table.show(firstFrame({ board: puzzle.board, side: 0 }));
    this.#table.allow(true);
    this.#table.say("task", word(puzzle.goal));
  }

  /** @param {string} pit */
  async #try(pit) {
    const { id, steps } = this.#run.puzzles[this.#run.answered];
    const { right, reply } = steps[this.#moves.length];
    this.#moves += pit;
    if (pit === right && this.#moves.length < steps.length) {
      this.#table.say("right", word("go_on"));
      if (await this.#table.play(pit + reply, BETWEEN_MS)) this.#table.allow(true);
      return;
    }
    const address = `${find("#report").getAttribute("action")}${id}/`;
    this.#lastReport = report(address, { moves: this.#moves });
    this.#run.answered += 1;
    if (pit === right) {
      this.#run.solved += 1;
      playSound("attention");
      this.#table.say("right", word("solved"));
    } else {
      this.#missed.push(id);
      this.#endsMs -= this.#run.wrong_costs_ms;
      const seconds = this.#run.wrong_costs_ms / 1000;
      this.#table.say("wrong", word("not_that"), word("costs", { seconds }));
    }
    const { signal } = this.#running;
    await this.#table.play(pit, 0);
    await pause(BEFORE_NEXT_MS, signal);
    if (!signal.aborted) this.#open();
  }

  #tick() {
    const leftMs = Math.max(0, this.#endsMs - performance.now());
    setText(find("#time b"), formatClock(leftMs));
    find("#time").classList.toggle("low", leftMs < LOW_MS);
    setText(find("#score b"), String(this.#run.solved));
    if (!leftMs) this.#end();
  }

  async #end() {
    clearInterval(this.#timer);
    this.#running.abort();
    this.#table.show(this.#table.frame);
    this.#table.board.setState({ playing: false, canMove: false });
    const counted = await this.#lastReport;
    this.#onEnd(counted?.solved ?? this.#run.solved, this.#missed);
  }
}
