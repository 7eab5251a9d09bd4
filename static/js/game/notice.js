/** The one line of news under the board. Its space is reserved, so nothing shifts. */

import { announce } from "../site/announce.js";
import { guardAgainstStrayTaps } from "../site/dialogs.js";
import { element, find, keyboardFocus, onPress, setText } from "../site/dom.js";
import { onKey } from "../site/keys.js";
import { chime } from "../site/sound.js";

/**
 * @typedef {{label: string, run: () => unknown, primary?: boolean, key?: string}} Choice
 * @typedef {object} Notice
 * @property {string} key A notice is announced once for as long as its key stays the same.
 * @property {string} text
 * @property {"calm" | "asking" | "warning"} [tone] Calm ones are not announced.
 * @property {Choice[]} [choices]
 */

/** Higher ranks hide lower ones. */
export const RANK = {
  turn: 0,
  commentary: 1,
  state: 2,
  history: 3,
  urgent: 4,
  claim: 5,
  question: 6,
  flash: 7,
};

const FLASH_MS = 3000;

export class NoticeArea {
  #area = find("#notice");
  /** @type {Array<{rank: number, source: () => Notice | null}>} */
  #sources = [];
  #key = "";
  /** @type {Choice[]} Those of hidden notices too, so that a flash doesn't disarm a key. */
  #choices = [];
  /** @type {Set<string>} */
  #announced = new Set();
  /** @type {(Notice & {untilMs: number}) | null} */
  #flash = null;

  #refocus;

  /** @param {() => void} refocus Takes the keyboard from a button that is going. */
  constructor(refocus) {
    this.#refocus = refocus;
    this.add(RANK.flash, () =>
      this.#flash && performance.now() < this.#flash.untilMs ? this.#flash : null,
    );
    for (const letter of "ynrD") {
      onKey(letter, () => {
        const choice = this.#choices.find(({ key }) => key === letter);
        choice?.run();
        return choice !== undefined;
      });
    }
  }

  /**
   * @param {number} rank
   * @param {() => Notice | null} source Asked at every redraw.
   */
  add(rank, source) {
    this.#sources.push({ rank, source });
    this.#sources.sort((a, b) => b.rank - a.rank);
  }

  /** @param {string} text Shown for a moment. */
  flash(text) {
    const untilMs = performance.now() + FLASH_MS;
    this.#flash = { key: `flash ${untilMs}`, text, tone: "warning", untilMs };
    this.draw();
  }

  clearFlash() {
    this.#flash = null;
  }

  draw() {
    const notices = this.#sources.flatMap(({ source }) => source() ?? []);
    for (const { key, text, tone = "calm" } of notices) {
      if (tone === "calm" || this.#announced.has(key)) continue;
      announce(text);
      if (tone === "asking") chime("attention");
    }
    this.#announced = new Set(notices.map(({ key }) => key));
    this.#choices = notices.flatMap(({ choices }) => choices ?? []);

    const [{ key, text, tone = "calm", choices = [] } = { key: "", text: "" }] = notices;
    setText(find("p", this.#area), text);
    if (key === this.#key) return;
    this.#key = key;
    this.#area.dataset.tone = tone;
    const buttons = find(".choices", this.#area);
    if (buttons.querySelector(keyboardFocus())) this.#refocus();
    buttons.replaceChildren(...choices.map(choiceButton));
    if (tone === "asking") guardAgainstStrayTaps(buttons);
  }
}

/** @param {Choice} choice */
function choiceButton({ label, run, primary }) {
  const button = element("button", { type: "button", class: "button" }, label);
  button.classList.toggle("primary", primary === true);
  onPress(button, run);
  return button;
}
