/** Asks the server about the position on the board, and keeps asking while answers improve. */

import { readinessText } from "../review/readiness.js";
import { pause } from "../site/delays.js";
import { find } from "../site/dom.js";
import { tokenHeader } from "../site/forms.js";
import { gettext } from "../site/i18n.js";
import { refusalText } from "../site/refusals.js";

/**
 * @typedef {{pit: number, value: number, exact: boolean}} PitValue For the side to move.
 * @typedef {{pit: number, won: number, drawn: number, lost: number}} Played
 * @typedef {{done: boolean, pits: PitValue[], line: string, proved: number}} Found
 */

// Somebody who holds an arrow key down asks about none of the positions that they pass.
const SETTLE_MS = 120;
const LONGEST_PAUSE_MS = 900;
const AFTER_REFUSAL_MS = 4000;
/** @type {Found} */
const NOTHING = { done: false, pits: [], line: "", proved: 0 };

export class Values {
  found = NOTHING;
  /** @type {Played[]} */
  played = [];
  /** Why nothing is arriving, or empty. */
  trouble = "";
  #round = 0;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** The best pit, as far as is known. */
  get best() {
    return this.found.pits.find(({ pit }) => String(pit) === this.found.line[0]);
  }

  /** @param {string | null} position As text, or null for none. */
  async follow(position) {
    const round = ++this.#round;
    [this.found, this.played, this.trouble] = [NOTHING, [], ""];
    let [method, pauseMs] = ["POST", SETTLE_MS];
    while (position && !this.found.done) {
      await pause(pauseMs);
      if (round !== this.#round) return;
      const answer = await ask(position, method);
      if (round !== this.#round) return;
      this.#take(answer);
      this.#onChange();
      method = answer?.values ? "GET" : "POST";
      pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS);
      if (!answer || answer.code) pauseMs = AFTER_REFUSAL_MS;
      else if (this.found.pits.length) pauseMs = Math.max(pauseMs, answer.pause_ms);
    }
  }

  /** @param {any} answer */
  #take(answer) {
    if (!answer) {
      this.trouble = refusalText("disconnected");
    } else if (answer.code) {
      [this.found, this.played, this.trouble] = [NOTHING, [], answer.text];
    } else {
      // Another of the site's processes may have come less far.
      const exact = (/** @type {Found} */ { pits }) => pits.filter((pit) => pit.exact).length;
      const { values } = answer;
      if (values?.pits.length && exact(values) >= exact(this.found)) this.found = values;
      this.found = { ...this.found, done: Boolean(values?.done) };
      this.played = answer.played ?? this.played;
      this.trouble = "";
      if (this.found.pits.length) return;
      if (this.found.done) this.trouble = gettext("This position couldn't be analysed.");
      else if (answer.solver.state !== "ready") this.trouble = readinessText(answer.solver);
    }
  }
}

/**
 * @param {string} position
 * @param {string} method
 */
async function ask(position, method) {
  const address = `${find("#main").dataset.url}?position=${position}`;
  const response = await fetch(address, { method, headers: tokenHeader() }).catch(() => null);
  if (!response || response.status >= 500) return null;
  return response.json().catch(() => ({ code: "unknown", text: refusalText("unknown") }));
}
