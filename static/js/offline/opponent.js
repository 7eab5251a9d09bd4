/** One level of the ladder, as an opponent at a table in the browser. */

import { record } from "./progress.js";
import { Thinker } from "./thinker.js";

export const BOT_SEAT = 1;

/**
 * FNV-1a. A game's id outlasts a reload and an update, and so do its strength and its moves.
 * @param {string} gameId
 */
export function seedOf(gameId) {
  const mix = (/** @type {number} */ hash, /** @type {string} */ letter) =>
    Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
  return [...gameId].reduce(mix, 0x811c9dc5) >>> 0;
}

export class Opponent {
  #level;
  #band;
  #thinker = new Thinker();

  /**
   * @param {string} level
   * @param {import("./choice.js").Skill[]} band Each game draws one of these.
   */
  constructor(level, band) {
    this.#level = level;
    this.#band = band;
  }

  /** @param {string} gameId */
  #drawFor(gameId) {
    const seed = seedOf(gameId);
    return { seed, skill: this.#band[Math.floor((seed / 2 ** 32) * this.#band.length)] };
  }

  /** @param {import("../game/state.js").GameState} state */
  choose({ id, position, moves }) {
    return this.#thinker.ask({ position, ply: moves.length, ...this.#drawFor(id) });
  }

  /**
   * As online, a win counts from the usual start and without a take-back.
   * @param {import("../local/source.js").LocalGame} game One that has just ended.
   */
  recordIfBeaten({ state: { id, starter, moves, outcome, set_up: setUp }, takeBacks }) {
    if (outcome?.winner !== 1 - BOT_SEAT || takeBacks || setUp) return;
    const { seed, skill } = this.#drawFor(id);
    const played = { strength: skill.strength, seed, starter, moves: moves.join("") };
    record({ kind: "win", level: this.#level, ...played });
  }
}
