/** The list of moves, each with what it cost. */

import { markCurrentRow, writeDown } from "../game/scoresheet.js";
import { element, find, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { costMark } from "./words.js";

// From this many stones, a cost stands out.
const BLUNDER = 6;

export class CostList {
  #list = find("#costs");
  #shown = -1;
  #walk;
  #words;
  #buttons;

  /**
   * @param {import("./walk.js").Walk} walk
   * @param {import("./words.js").Words} words
   * @param {(ply: number) => void} onPick
   */
  constructor(walk, words, onPick) {
    this.#walk = walk;
    this.#words = words;
    this.#buttons = walk.moves.map((move, ply) => {
      const seat = walk.frames[ply].position.side ?? 0;
      const attributes = { type: "button", class: `cost seat-${seat}` };
      const button = element("button", attributes, element("b", {}, move), element("small"));
      button.addEventListener("click", () => onPick(ply));
      writeDown(this.#list, walk.numbers[ply], seat, button);
      return button;
    });
    // Turning a tablet changes the list from a line to rows.
    new ResizeObserver(() => this.#reveal(this.#buttons[this.#shown])).observe(this.#list);
  }

  /** @param {number | null} decidingPly */
  draw(decidingPly) {
    const walk = this.#walk;
    const current = Math.min(walk.ply, walk.moves.length - 1);
    for (const [ply, button] of this.#buttons.entries()) {
      const verdict = walk.verdictAt(ply);
      const cost = verdict && { stones: verdict.cost ?? 0, exact: verdict.cost_exact };
      const pit = Number(walk.moves[ply]);
      const name = this.#words.names[walk.frames[ply].position.side ?? 0];
      const played = gettext("%(name)s played pit %(pit)s.", { name, pit });
      const sentence = cost ? `${played} ${this.#words.cost(pit, cost)}` : played;
      const number = walk.numbers[ply];
      button.ariaLabel = gettext("Move %(number)s: %(sentence)s", { number, sentence });
      button.ariaCurrent = String(ply === walk.ply);
      button.tabIndex = ply === current ? 0 : -1;
      button.dataset.size = !cost?.stones ? "none" : cost.stones < BLUNDER ? "small" : "large";
      button.classList.toggle("turning", ply === decidingPly);
      setText(find("small", button), cost ? costMark(cost) : "");
    }
    markCurrentRow(this.#list);
    if (this.#shown !== current) this.#reveal(this.#buttons[current]);
    this.#shown = current;
  }

  /** @param {HTMLElement} button */
  #reveal(button) {
    const list = this.#list;
    if (list.contains(document.activeElement)) button.focus({ preventScroll: true });
    list.scrollTo(
      button.offsetLeft - (list.clientWidth - button.offsetWidth) / 2,
      button.offsetTop - (list.clientHeight - button.offsetHeight) / 2,
    );
  }
}
