/** Asks the server for a review, and keeps asking while its results arrive. */

import { pause } from "../site/delays.js";
import { find } from "../site/dom.js";
import { tokenHeader } from "../site/forms.js";
import { refusalText } from "../site/refusals.js";
import { readinessText } from "./readiness.js";

/**
 * A value is the final store difference for whoever started the game.
 * @typedef {object} Verdict
 * @property {number} ply
 * @property {number} value
 * @property {boolean} exact
 * @property {boolean} proved Whether who wins is proved, though the margin may not be.
 * @property {number | null} pit A best move.
 * @property {number | null} cost What the move played from here gave away.
 * @property {boolean} cost_exact
 * @typedef {{ply: number, pit: number, could: "win" | "draw", exact: boolean}} TurningPoint
 * @typedef {object} Mistake As in bots/review/mistakes.py.
 * @property {number} ply
 * @property {string} title
 * @property {string} text
 * @property {number[]} line
 * @typedef {object} Review
 * @property {boolean} done
 * @property {Verdict[]} verdicts
 * @property {TurningPoint | null} turning_point
 * @property {Mistake[]} [mistakes] Both sides'.
 * @property {Array<{percent: number, exact: boolean} | null>} [accuracy] The starter's first.
 */

const FIRST_PAUSE_MS = 120;
const LONGEST_PAUSE_MS = 800;
// Once there are estimates to read. A class's polls would take the time that its reviews need.
const LONGEST_PAUSE_FOR_BETTER_MS = 2500;

export class Feed {
  /** @type {Review} */
  review = { done: false, verdicts: [], turning_point: null };
  /** Why nothing is arriving, or empty. */
  trouble = "";
  #url;
  #onChange;
  #round = 0;

  /**
   * @param {string} line The moves to a tried position, or empty for the game.
   * @param {() => void} onChange
   */
  constructor(line, onChange) {
    this.#url = `${find("#main").dataset.url}?line=${line}`;
    this.#onChange = onChange;
  }

  /** Asks at least once, and until the review is done or refused. */
  async follow() {
    const round = ++this.#round;
    let method = "POST";
    for (let pauseMs = FIRST_PAUSE_MS; round === this.#round; pauseMs *= 1.4) {
      const answer = await this.#ask(method);
      if (round !== this.#round) return;
      if (answer) method = answer.review ? "GET" : "POST";
      this.#take(answer);
      this.#onChange();
      if (answer && (answer.code || answer.review?.done)) return;
      const mostMs = this.review.verdicts.length ? LONGEST_PAUSE_FOR_BETTER_MS : LONGEST_PAUSE_MS;
      await pause(Math.min(pauseMs, mostMs));
    }
  }

  stop() {
    this.#round += 1;
  }

  /** @param {string} method */
  async #ask(method) {
    const response = await fetch(this.#url, { method, headers: tokenHeader() }).catch(() => null);
    if (!response || response.status >= 500) return null;
    return response.json().catch(() => ({ code: "unknown", text: refusalText("unknown") }));
  }

  /** @param {any} answer */
  #take(answer) {
    if (!answer) {
      this.trouble = refusalText("disconnected");
    } else if (answer.code) {
      this.trouble = answer.text;
      this.review = { done: false, verdicts: [], turning_point: null };
    } else {
      this.review = answer.review ?? this.review;
      const waiting = !this.review.done && answer.solver.state !== "ready";
      this.trouble = waiting ? readinessText(answer.solver) : "";
    }
  }
}
