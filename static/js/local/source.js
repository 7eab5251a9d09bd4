/** A game that lives in this browser, which the game page reads as it does the server's. */

import { gettext } from "../site/i18n.js";
import { recall } from "../site/storage.js";
import { askServer, MANGALA, mangalaSteps } from "./referee.js";
import { putOnShelf, takeFromShelf } from "./shelf.js";
import * as sittings from "./sitting.js";
import { stateOf } from "./state.js";

/**
 * @typedef {import("./sitting.js").Sitting} Sitting
 * @typedef {import("./sitting.js").Step} Step
 */

// The page asks for the time several times a second. After a longer gap, the device has slept.
const SLEPT_MS = 2000;
const RETRY_MS = 2000;

/** Fires "change" whenever its fields do, "ended" once a game, and "replaced" with another game. */
export class LocalGame extends EventTarget {
  /** @type {import("../game/unsent.js").Unsent | null} A move that the server has yet to judge. */
  unsent = null;
  /** @type {string[]} */
  names = [];
  /** @type {Step[]} */
  frames = [];
  /** Whether something covers the board, so that no clock should run. */
  covered = false;
  reconnecting = false;
  atLeisure = false;
  seated = true;
  #key;
  #failed = false;
  #asking = false;
  #lookedAtMs = performance.now();
  #shelved = "";

  /**
   * @param {string} key What the browser's storage calls it.
   * @param {Sitting} sitting
   */
  constructor(key, sitting) {
    super();
    this.#key = key;
    this.sitting = sitting;
    this.#shelved = progressOf(sitting);
    const { bot } = sitting.settings;
    /** @type {number | null} */
    this.seat = bot ? 1 - bot.seat : null;
    this.bothSides = !bot;
    this.againstBot = Boolean(bot);
    this.state = this.#describe();

    addEventListener("storage", () => this.#followOtherTab());
    addEventListener("pageshow", () => this.#followOtherTab());
    addEventListener("pagehide", () => this.#keepTime());
    document.addEventListener("visibilitychange", () => this.#keepTime());
    setInterval(() => this.#failed && this.sendAgain(), RETRY_MS);
  }

  get playing() {
    return !this.sitting.game.end;
  }

  get moves() {
    return this.sitting.game.moves;
  }

  get takeBacks() {
    const [south, north] = this.sitting.game.take_backs;
    return south + north;
  }

  /** @returns {"sent" | "sending" | "failed"} */
  get delivery() {
    if (!this.unsent) return "sent";
    return this.#failed ? "failed" : "sending";
  }

  get mayTakeBack() {
    return (
      this.playing &&
      !this.sitting.paused &&
      (sittings.plyToTakeBack(this.sitting) >= 0 || !!this.unsent)
    );
  }

  /** Whether a new game would cost anything. */
  get underWay() {
    const { game, earlier, settings } = this.sitting;
    if (!game.end) return game.moves.length + earlier.length > 0;
    return settings.sets > 1 && !sittings.standing(this.sitting).decided;
  }

  get #step() {
    return this.frames[this.frames.length - 1];
  }

  /** The sitting's own time, which passes only while a move could be made. */
  now() {
    const gapMs = performance.now() - this.#lookedAtMs;
    this.#lookedAtMs += gapMs;
    const still = document.hidden || this.covered || this.sitting.paused || this.unsent;
    if (!still && gapMs < SLEPT_MS) this.sitting.time_ms += gapMs;
    return this.sitting.time_ms;
  }

  /** Ends the game if the player to move has no time left. */
  checkClock() {
    const { turn } = this.state;
    this.now();
    if (turn === null || !sittings.clockRuns(this.sitting, turn)) return;
    if (sittings.leftMs(this.sitting, turn) === 0) this.#end("on_time", this.#step.time_outs[turn]);
  }

  /** @param {string} move */
  play(move) {
    this.checkClock();
    if (this.unsent || this.sitting.paused || !this.state.legal.includes(move)) return;
    if (this.sitting.settings.rules === MANGALA) return this.#add(move, null);
    this.unsent = { ply: this.moves.length, move };
    this.#tell("change");
    this.sendAgain();
  }

  async sendAgain() {
    const sent = this.unsent;
    if (!sent || this.#asking) return;
    const { settings, game } = this.sitting;
    this.#asking = true;
    const reply = await askServer(settings.rules, game.starter, [...game.moves, sent.move]);
    this.#asking = false;
    if (this.unsent !== sent) this.sendAgain();
    else if ("answer" in reply) this.#add(sent.move, reply.answer);
    else {
      this.#failed = true;
      this.#tell("change");
    }
  }

  /**
   * @param {string} command "resign" names its `seat`.
   * @param {Record<string, unknown>} [fields]
   */
  async act(command, fields = {}) {
    this.checkClock();
    const { claim } = this.state;
    if (!this.playing) return false;
    if (command === "resign")
      this.#end("resigned", { winner: 1 - Number(fields.seat), reason: "" });
    else if (command === "agree_draw") this.#end("draw_agreed", { winner: null, reason: "" });
    else if (command === "claim_draw" && claim)
      this.#end("draw_claimed", { winner: null, reason: claim });
    else return false;
    return true;
  }

  takeBack() {
    this.checkClock();
    if (!this.mayTakeBack) return;
    if (!this.unsent) sittings.takeBack(this.sitting);
    this.save();
  }

  /** @param {boolean} paused */
  pause(paused) {
    this.checkClock();
    this.sitting.paused = paused && this.playing;
    this.save();
  }

  /**
   * The next set, or a rematch.
   * @returns {Promise<string | null>} Why it could not begin.
   */
  async goOn() {
    const { sitting } = this;
    const { game } = sitting;
    const found = await firstSteps(sitting.settings.rules, 1 - game.starter);
    if ("problem" in found) return found.problem;
    // Or a second press would skip a game.
    if (game !== this.sitting.game || !game.end) return null;
    sittings.goOn(sitting);
    sitting.steps = found.steps;
    this.save("replaced");
    return null;
  }

  /**
   * Clears the table for other settings.
   * @param {import("./sitting.js").Settings} settings
   * @returns {Promise<string | null>} Why it could not begin.
   */
  async begin(settings) {
    const sitting = sittings.newSitting(settings, settings.starter ?? drawLots());
    const found = await firstSteps(settings.rules, sitting.game.starter);
    if ("problem" in found) return found.problem;
    sitting.steps = found.steps;
    putOnShelf(this.#key, sitting);
    this.#adopt(sitting);
    return null;
  }

  /** Stores the sitting after a change to it, and shows it. */
  save(news = "change") {
    if (this.#key) putOnShelf(this.#key, this.sitting);
    this.#show(news);
  }

  /** @type {(move: string, served: Step | null) => void} */
  #add(move, served) {
    const { sitting } = this;
    this.now();
    sittings.addMove(sitting, this.state.turn ?? 0, move);
    if (served) sitting.steps = [...this.frames, served];
    this.state = this.#describe();
    const { outcome } = this.#step;
    if (outcome) this.#end("played_out", outcome);
    else this.save();
  }

  /** @type {(ending: string, verdict: import("./sitting.js").Verdict) => void} */
  #end(ending, verdict) {
    sittings.finish(this.sitting, this.state.turn, { ...verdict, ending }, this.state.score);
    this.save();
    this.#tell("ended");
  }

  /** The board is mounted for one game's rules, and for one way of sitting at it. */
  #adopt(/** @type {Sitting} */ sitting) {
    const [before, after] = [this.sitting, sitting].map(
      ({ settings: { rules, bot } }) => `${rules} ${bot?.seat}`,
    );
    if (before !== after) {
      this.#key = ""; // so that this page stores nothing more
      return location.reload();
    }
    this.sitting = sitting;
    this.#show("replaced");
  }

  #followOtherTab() {
    const found = this.#key ? takeFromShelf(this.#key, recall(this.#key)) : null;
    if (found && progressOf(found) !== this.#shelved) this.#adopt(found);
  }

  #keepTime() {
    this.#followOtherTab();
    this.#lookedAtMs = performance.now();
    if (this.#key && sittings.clockRuns(this.sitting, this.state.turn))
      putOnShelf(this.#key, this.sitting);
  }

  /** @param {string} news */
  #show(news) {
    this.unsent = null;
    this.#failed = false;
    this.#shelved = progressOf(this.sitting);
    this.state = this.#describe();
    if (news !== "change") this.#tell(news);
    this.#tell("change");
  }

  #describe() {
    const { settings, game, steps } = this.sitting;
    this.frames = steps ?? mangalaSteps(game.starter, game.moves, settings.set_up);
    // In place, since the board holds this array too.
    for (const seat of [0, 1]) this.names[seat] = settings.names[seat] || colourOf(seat);
    return stateOf(this.sitting, this.#step);
  }

  /** @param {string} news */
  #tell(news) {
    this.dispatchEvent(new Event(news));
  }
}

export const drawLots = () => Number(Math.random() < 0.5);

/** @param {number} seat */
export const colourOf = (seat) => (seat === 0 ? gettext("Blue") : gettext("Red"));

/**
 * All that another tab can change, but for the time.
 * @param {Sitting} sitting
 */
function progressOf({ id, earlier, game, paused }) {
  return JSON.stringify([id, earlier.length, game, paused]);
}

/** @type {(rules: string, starter: number) => Promise<{steps: Step[] | null} | {problem: string}>} */
async function firstSteps(rules, starter) {
  if (rules === MANGALA) return { steps: null };
  const reply = await askServer(rules, starter, []);
  return "answer" in reply ? { steps: [reply.answer] } : reply;
}
