/** Solving one puzzle at leisure: with refutations, a hint and the solution. */

import { describeMove } from "../mangala/commentary.js";
import { firstFrame, nextFrame } from "../mangala/frames.js";
import { writePosition } from "../mangala/position_text.js";
import { storeOf } from "../mangala/rules.js";
import { find, onPress } from "../site/dom.js";
import { playSound } from "../site/sound.js";
import { Table } from "./table.js";
import { threatOn } from "./threat.js";
import { word } from "./words.js";

const BETWEEN_MS = 550;
// The pauses of a long refutation share this.
const ALL_PAUSES_MS = 4000;
const HALF = 24;

export class Solving {
  #table = new Table((pit) => this.#try(String(pit)));
  #onReport;
  /** @type {import("./table.js").Puzzle} */
  #puzzle = { id: "", board: [], goal: "", steps: [] };
  /** The position in which the player chooses, and their moves that led to it. */
  #frame = this.#table.frame;
  #moves = "";
  #slipped = false;
  #hinted = false;

  /**
   * @param {(moves: string, slipped: boolean) => void} [onReport]
   * Called at the first slip, and when the player has made the last move themselves.
   */
  constructor(onReport) {
    this.#onReport = onReport;
    onPress(find("#hint"), () => this.#hint());
    onPress(find("#solution"), () => this.#reveal());
    onPress(find("#try-again"), () => this.#ask());
  }

  get #step() {
    return this.#puzzle.steps[this.#moves.length];
  }

  /** How many of the player's moves a defence takes: those of their first turn. */
  get #defenceLength() {
    const { defends, steps } = this.#puzzle;
    return defends ? steps.findIndex(({ reply }) => reply) + 1 || steps.length : 0;
  }

  /** Names the threat that the moves so far have just stopped, if they have. */
  #parried(moves = this.#moves.length) {
    const threat = moves === this.#defenceLength && threatOn(this.#puzzle.board);
    return threat ? word("parried", threat) : "";
  }

  /** @param {import("./table.js").Puzzle} puzzle */
  open(puzzle) {
    this.#puzzle = puzzle;
    this.#frame = firstFrame({ board: puzzle.board, side: 0 });
    this.#moves = "";
    this.#slipped = false;
    const position = writePosition(this.#frame.position);
    // Offline there is no analysis board.
    const analyse = document.getElementById("analyse");
    analyse?.setAttribute("href", `${analyse.dataset.url}?position=${position}`);
    delete find("#main").dataset.done;
    this.#ask();
  }

  #ask() {
    const { goal, played } = this.#puzzle;
    this.#hinted = false;
    this.#table.show(this.#frame);
    this.#table.allow(true);
    if (played) this.#table.board.setTags(new Map([[Number(played) - 1, word("played")]]));
    if (this.#moves) this.#table.say("right", word("go_on"), this.#parried());
    else this.#table.say("task", word(goal), played ? word("in_game", { pit: played }) : "");
    this.#offer("hint", "solution");
  }

  /** @param {string} pit */
  async #try(pit) {
    const { reply, wrong } = this.#step;
    if (wrong[pit]) return this.#refute(wrong[pit]);
    this.#moves += pit;
    if (!this.#step) this.#onReport?.(this.#moves, this.#slipped);
    this.#offer();
    if (!(await this.#table.play(pit + reply, BETWEEN_MS))) return;
    this.#frame = this.#table.frame;
    if (this.#step) return this.#ask();
    playSound("win");
    this.#finish("right", word("solved"));
  }

  /** @param {import("./table.js").Refutation} refutation */
  async #refute({ moves, value }) {
    this.#slip(moves[0]);
    const score = { own: HALF + value / 2, theirs: HALF - value / 2 };
    const verdict = word(value < 0 ? "loses" : value ? "wins_less" : "draws", score);
    // At once, since the damage may be many moves away.
    this.#table.say("wrong", word("not_that"), verdict);
    this.#offer("try-again");
    const betweenMs = Math.min(BETWEEN_MS, ALL_PAUSES_MS / moves.length);
    if (!(await this.#table.play(moves, betweenMs))) return;
    const { frame, names } = this.#table;
    const point = frame.effects.length > 1 ? describeMove(frame, 0, names) : "";
    this.#table.say("wrong", verdict, point);
  }

  #hint() {
    this.#slip("");
    const pit = Number(this.#step.right[0]);
    if (this.#hinted) {
      this.#table.board.setTags(new Map([[pit - 1, word("this_pit")]]));
      return this.#table.say("task", word("hint_pit", { pit }));
    }
    this.#hinted = true;
    const threat = !this.#moves && this.#defenceLength && threatOn(this.#puzzle.board);
    if (threat) return this.#table.say("task", word("threat", threat));
    const own = nextFrame(this.#frame, pit).effects.filter(({ seat }) => seat === 0);
    this.#table.say("task", word(`hint_${own[own.length - 1].type}`));
  }

  async #reveal() {
    this.#slip("");
    const rest = this.#puzzle.steps.slice(this.#moves.length);
    const moves = rest.map(({ right, reply }) => right[0] + reply).join("");
    // A long solution takes a quarter of a minute, so there is a way out of it.
    this.#offer("try-again");
    const tell = (/** @type {import("./table.js").Frame} */ frame) =>
      this.#table.say("task", describeMove(frame, 0, this.#table.names));
    if (await this.#table.play(moves, 2 * BETWEEN_MS, tell)) this.#finish("task", word("shown"));
  }

  /** @param {string} wrongPit Empty for help. */
  #slip(wrongPit) {
    if (!this.#slipped) this.#onReport?.(this.#moves + wrongPit, true);
    this.#slipped = true;
  }

  /** @type {(tone: "task" | "right", text: string) => void} */
  #finish(tone, text) {
    const { position } = this.#table.frame;
    const score = { own: position.board[storeOf(0)], theirs: position.board[storeOf(1)] };
    const { goal } = this.#puzzle;
    const over = position.side === null;
    const outlook = score.own > HALF ? "safe" : `can_${goal}`;
    const parried = this.#parried(this.#puzzle.steps.length);
    this.#table.say(tone, text, parried || word(over ? "ended" : outlook, score));
    // A game that is over is played again from the puzzle's own start.
    const from = over ? { board: this.#puzzle.board, side: 0 } : position;
    find("#play-out [name=position]").setAttribute("value", writePosition(from));
    find("#main").dataset.done = "";
    // Only their own moves count, for homework or a streak.
    this.#offer("next", "play-out", tone === "right" ? "analyse" : "try-again");
  }

  /** @param {...string} ids The controls that are shown. */
  #offer(...ids) {
    const hadFocus = find("#coach").contains(document.activeElement);
    for (const id of ["hint", "solution", "try-again", "next", "play-out", "analyse"]) {
      document.getElementById(id)?.toggleAttribute("hidden", !ids.includes(id));
    }
    // After the solution, "Next" is the way on.
    find("#try-again").classList.toggle("primary", !ids.includes("next"));
    if (ids[0] === "next" || ids[0] === "try-again") find(`#${ids[0]}`).focus();
    else if (hadFocus) this.#table.board.focus();
  }
}
