/** The few mistakes that a review opens with. Each is explained, shown, and can be tried again. */

import { describeMove, narrateMove } from "../mangala/commentary.js";
import { nextFrame } from "../mangala/frames.js";
import { holeOf } from "../mangala/rules.js";
import { announce } from "../site/announce.js";
import { pause } from "../site/delays.js";
import { element, find, icon, onPress, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { commentOf } from "./coach.js";

/** @typedef {import("./feed.js").Mistake} Mistake */

const SHOWN = 3;
const BETWEEN_SOWINGS_MS = 700;

export class Tour {
  /** @type {Mistake[]} */
  #mistakes = [];
  /** @type {Mistake | null} The one on the board. */
  #current = null;
  /** @type {"told" | "shown" | "trying" | "tried"} */
  #state = "told";
  /** @type {Set<number>} */
  #solved = new Set();
  #opened = false;
  #touched = false;
  #listed = "";
  #said = "";
  /** Aborted when the board is wanted for something else. */
  #showing = new AbortController();
  #walk;
  #board;
  #words;
  #redraw;

  /**
   * @param {import("./walk.js").Walk} walk
   * @param {import("../mangala/board.js").Board} board
   * @param {import("./words.js").Words} words
   * @param {() => void} redraw
   */
  constructor(walk, board, words, redraw) {
    this.#walk = walk;
    this.#board = board;
    this.#words = words;
    this.#redraw = redraw;
    find("#tour").addEventListener("click", () => (this.#touched = true));
    onPress(find("#open-tour"), () => {
      this.#enter(this.#mistakes[0], "told");
      find("#retry").focus();
    });
    onPress(find("#retry"), () => {
      this.#enter(this.#current, "trying");
      board.focus();
    });
    onPress(find("#show-mistake"), () => this.#show());
    onPress(find("#next-mistake"), () => {
      const next = this.#mistakes.find(({ ply }) => ply > walk.ply);
      if (!next) return find("#to-deciding").click();
      this.#enter(next, "told");
      find("#retry").focus();
    });
  }

  get isOpen() {
    return this.#current !== null;
  }

  /** The move that was played. A label on a better one would give the answer away. */
  get tags() {
    const { played, frame } = this.#walk;
    if (this.#state !== "told" || played === null) return new Map();
    return new Map([[holeOf(frame.position.side ?? 0, played), gettext("Played")]]);
  }

  /**
   * Takes in deeper results, but not if they would remove what the viewer is working on.
   * @param {boolean} mayOpen
   */
  update(mayOpen) {
    const { feed, frames } = this.#walk;
    const { viewer } = this.#words;
    const { mistakes = [], verdicts } = feed.review;
    const cost = (/** @type {Mistake} */ { ply }) => this.#walk.verdictAt(ply)?.cost ?? 0;
    const found = mistakes
      .filter(({ ply }) => viewer === null || frames[ply].position.side === viewer)
      .sort((a, b) => cost(b) - cost(a))
      .slice(0, SHOWN)
      .sort((a, b) => a.ply - b.ply);
    const same = found.find(({ ply }) => ply === this.#current?.ply);
    if (this.isOpen && !same && this.#touched && verdicts.length) return;
    this.#mistakes = found;
    if (same && (this.#touched || same === found[0])) this.#current = same;
    else if (found.length && (this.isOpen || (mayOpen && !this.#opened)))
      this.#enter(found[0], "told");
    else if (this.isOpen) {
      this.close();
      this.#walk.go(this.#walk.ply);
      this.#board.show(this.#walk.frame);
    }
  }

  close() {
    this.#current = null;
    this.#showing.abort();
    this.#board.setState({ playing: true, canMove: true });
  }

  /** @param {number} pit */
  async attempt(pit) {
    const walk = this.#walk;
    this.#touched = true;
    if (pit === walk.played) {
      this.#said = "";
      return this.#show(this.#current?.line[0] === pit ? undefined : [pit]);
    }
    this.#state = "tried";
    walk.play(pit);
    this.#board.setState({ playing: true, canMove: false });
    this.#sow(walk.frame);
    this.#redraw();
  }

  /** @type {(mistake: Mistake | null, state: "told" | "shown" | "trying") => void} */
  #enter(mistake, state) {
    if (!mistake) return;
    this.#showing.abort();
    [this.#current, this.#state, this.#opened] = [mistake, state, true];
    this.#walk.go(mistake.ply);
    this.#board.show(this.#walk.frame);
    this.#board.setState({ playing: true, canMove: state !== "shown" });
    this.#redraw();
  }

  async #show(pits = this.#current?.line ?? []) {
    this.#enter(this.#current, "shown");
    this.#showing = new AbortController();
    const { signal } = this.#showing;
    let { frame } = this.#walk;
    for (const pit of pits) {
      frame = nextFrame(frame, pit);
      await this.#sow(frame);
      await pause(BETWEEN_SOWINGS_MS, signal);
      if (signal.aborted) return;
    }
  }

  /** @param {import("../mangala/frames.js").Frame} frame */
  #sow(frame) {
    announce(narrateMove(frame, this.#words.viewer, this.#words.names));
    return this.#board.play(frame);
  }

  /**
   * @param {Mistake} mistake
   * @returns {[tone: string, text: string, more: string]}
   */
  #verdict({ ply, text }) {
    const walk = this.#walk;
    const { retry = "", found = "", closer = "" } = find("#mistake").dataset;
    if (this.#state === "trying") return ["task", retry, text];
    if (this.#state !== "tried") return ["told", text, ""];
    const [before, after] = walk.path;
    const comment = commentOf(walk, this.#words);
    const did = describeMove(walk.frame, this.#words.viewer, this.#words.names);
    // The pit that the mistake was measured against needs no second opinion.
    if (walk.tried[0].pit === before?.pit) return ["right", found, did];
    if (!before || !after) return ["task", comment || gettext("Working on this position…"), ""];
    const seat = walk.frames[ply].position.side ?? 0;
    const cost = walk.leadOf(seat, before) - walk.leadOf(seat, after);
    if (cost <= 0) return ["right", found, comment];
    return cost < (before.cost ?? 0) ? ["task", closer, comment] : ["told", comment, ""];
  }

  draw() {
    const current = this.#current;
    find("#main").classList.toggle("touring", current !== null);
    find("#tour").hidden = !current;
    find("#open-tour").hidden = !this.#mistakes.length || this.#walk.tried.length > 0;
    if (!current) return;
    const [tone, text, more] = this.#verdict(current);
    if (tone === "right") this.#solved.add(current.ply);
    find("#mistake").dataset.tone = tone;
    setText(find("#mistake-text"), text);
    setText(find("#mistake-more"), more);
    const [retry, next] = [find("#retry"), find("#next-mistake")];
    const swapped = retry.hidden !== (tone === "right");
    [retry.hidden, next.hidden] = [tone === "right", tone !== "right"];
    this.#drawList();
    if (this.#said === `${current.ply} ${text}`) return;
    this.#said = `${current.ply} ${text}`;
    announce(`${text} ${more}`);
    if (this.#state === "tried" && (swapped || tone !== "right"))
      (retry.hidden ? next : retry).focus();
  }

  #drawList() {
    const list = find("#mistakes");
    const listed = JSON.stringify(this.#mistakes);
    if (listed !== this.#listed)
      list.replaceChildren(...this.#mistakes.map((each) => this.#item(each)));
    this.#listed = listed;
    for (const [index, button] of [...list.querySelectorAll("button")].entries()) {
      const { ply } = this.#mistakes[index];
      button.ariaCurrent = String(ply === this.#current?.ply);
      button.classList.toggle("solved", this.#solved.has(ply));
    }
  }

  /** @param {Mistake} mistake */
  #item(mistake) {
    const values = { number: this.#walk.numbers[mistake.ply], sentence: mistake.title };
    const number = String(this.#mistakes.indexOf(mistake) + 1);
    const button = element(
      "button",
      { type: "button", class: "button" },
      element(
        "span",
        { class: "numeral", "aria-hidden": "true" },
        element("span", {}, number),
        icon("check"),
      ),
      element("span", {}, gettext("Move %(number)s: %(sentence)s", values)),
    );
    onPress(button, () => this.#enter(mistake, "told"));
    return element("li", {}, button);
  }
}
