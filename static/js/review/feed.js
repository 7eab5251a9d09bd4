/** Asks the server for a review, and keeps asking while its results arrive. */

import { find } from "../site/dom.js";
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
      await new Promise((wake) => setTimeout(wake, Math.min(pauseMs, LONGEST_PAUSE_MS)));
    }
  }

  stop() {
    this.#round += 1;
  }

  /** @param {string} method */
  async #ask(method) {
    const headers = {
      "X-CSRFToken": find("[name=csrfmiddlewaretoken]").getAttribute("value") ?? "",
    };
    const response = await fetch(this.#url, { method, headers }).catch(() => null);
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
