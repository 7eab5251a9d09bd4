/** The analysis page: it joins the board, its lines and their values to the parts around it. */

import { Board, boardRefusalText } from "../mangala/board.js";
import { narrateMove } from "../mangala/commentary.js";
import { readPosition, writePosition } from "../mangala/position_text.js";
import { holeOf } from "../mangala/rules.js";
import { mountSteps } from "../review/steps.js";
import { Words } from "../review/words.js";
import { announce } from "../site/announce.js";
import { element, find, icon, onPress, setEnabled, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { emblemOf } from "../site/names.js";
import { Lines } from "./lines.js";
import { Values } from "./values.js";
import { valueMark } from "./words.js";

// Safari refuses to change the address more than three times a second.
const ADDRESS_AFTER_MS = 350;

export class AnalysisPage {
  names = [gettext("Blue"), gettext("Red")];
  values = new Values(() => this.#arrived());
  arrivedAt = location.hash;
  #words = new Words(this.names, null);
  /** @type {Array<() => void>} */
  #parts = [];
  #notice;
  #told = "";
  #addressTimer = 0;

  /** @param {{position: string, problem: string | null, opening_plies: number}} data */
  constructor({ position, problem, opening_plies: openingPlies }) {
    const query = new URLSearchParams(problem ? "" : location.search);
    this.openingPlies = openingPlies;
    this.lines = Lines.fromQuery(readPosition(position), query);
    const cut = this.lines.all[0] !== (query.get("moves") ?? "");
    const why = gettext("A move in this link can't be played. Those before it are on the board.");
    this.#notice = problem ?? (cut ? why : "");
    this.board = new Board(find("#board"), {
      frame: this.lines.frame,
      seat: null,
      names: this.names,
      bothSides: true,
      onPlay: (pit) => this.play(pit),
      onRefuse: (refusal) => this.#refuse(refusal),
    });
    this.board.setState({ playing: true, canMove: true });
    this.board.orient(Number(query.has("flip")));
    this.#listen();
  }

  /** The address that brings back all that is on the page. */
  get link() {
    const query = [...this.lines.query, ...(this.board.bottom ? ["flip=1"] : [])].join("&");
    return `${location.origin}${location.pathname}${query && `?${query}`}`;
  }

  /** Each pit's value, by hole. */
  get tags() {
    const side = this.lines.frame.position.side ?? 0;
    return new Map(this.values.found.pits.map((each) => [holeOf(side, each.pit), valueMark(each)]));
  }

  get caption() {
    const { side } = this.lines.frame.position;
    return side === null
      ? this.#standing
      : gettext("To move: %(name)s", { name: this.names[side] });
  }

  /** @param {() => void} part */
  onDraw(part) {
    this.#parts.push(part);
  }

  ask() {
    const { position } = this.lines.frame;
    this.values.follow(position.side === null ? null : writePosition(position));
    this.#draw();
  }

  /**
   * Back brings the replaced moves again.
   * @param {Lines} lines
   */
  load(lines) {
    if (this.lines.query.length) {
      history.replaceState(null, "", this.link);
      history.pushState(null, "", this.link);
    }
    this.change(() => (this.lines = lines));
  }

  /** @param {() => unknown} edit Changes the lines, or the place in them. */
  change(edit) {
    edit();
    this.board.show(this.lines.frame);
    this.#moved();
  }

  /** @param {number} pit */
  async play(pit) {
    this.lines.play(String(pit));
    announce(narrateMove(this.lines.frame, null, this.names));
    const sowing = this.board.play(this.lines.frame);
    this.#moved();
    await sowing;
    this.#draw();
  }

  /**
   * Lets the stylesheet show how good a pit is, and how sure that is.
   * @param {HTMLElement} shown
   * @param {import("./values.js").PitValue} [value]
   */
  mark(shown, value) {
    const best = value && value.value === this.values.best?.value;
    const worth = value && ["loses", "draws", "wins"][Math.sign(value.value) + 1];
    shown.dataset.worth = [worth, best && "best", value?.exact === false && "guessed"]
      .filter(Boolean)
      .join(" ");
    shown.closest(".hole")?.classList.toggle("best", Boolean(best));
  }

  #listen() {
    /** @type {(ply: number) => void} */
    const go = (ply) => this.change(() => this.lines.go(ply));
    mountSteps({
      Home: () => go(0),
      End: () => go(this.lines.moves.length),
      ArrowLeft: () => go(this.lines.ply - 1),
      ArrowRight: () => {
        const pit = this.lines.moves[this.lines.ply];
        if (pit) this.play(Number(pit));
      },
    });
    addEventListener("popstate", () => {
      if (location.search === new URL(this.link).search) return;
      clearTimeout(this.#addressTimer);
      location.reload();
    });
    onPress(find("#flip"), () => {
      this.board.orient(1 - this.board.bottom);
      this.#writeAddress();
      this.#draw();
    });
  }

  #moved() {
    [this.#notice, this.#told] = ["", ""];
    this.#writeAddress();
    this.ask();
  }

  /** So that a reload, Back and a change of language keep the board. */
  #writeAddress() {
    const write = () => history.replaceState(null, "", this.link);
    if (!this.#addressTimer) write();
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => {
      this.#addressTimer = 0;
      write();
    }, ADDRESS_AFTER_MS);
    const { pathname, search } = new URL(this.link);
    for (const field of document.querySelectorAll("#language [name=next]")) {
      field.setAttribute("value", pathname + search);
    }
  }

  #arrived() {
    this.#draw();
    const news = this.values.trouble || (this.values.found.done ? this.#standing : "");
    if (news && news !== this.#told) announce(news);
    this.#told = news;
  }

  /** @param {import("../mangala/board.js").Refusal} why */
  #refuse(why) {
    const { side } = this.lines.frame.position;
    if (side === null || why === "waiting") return;
    this.#notice =
      why === "theirs"
        ? gettext("The player to move here is %(name)s.", { name: this.names[side] })
        : boardRefusalText(why);
    announce(this.#notice);
    this.#draw();
  }

  get #standing() {
    const { board, side } = this.lines.frame.position;
    const { best, found } = this.values;
    if (side === null) return this.#words.standing(board[6] - board[13], true, true);
    if (!best) return gettext("Working on this position…");
    return this.#words.standing(side ? -best.value : best.value, found.proved > 0, false);
  }

  #draw() {
    const { lines, values } = this;
    const { side } = lines.frame.position;
    const warning = this.#notice || values.trouble;
    setText(find("#standing"), warning || this.#standing);
    find(".outlook").classList.toggle("warning", Boolean(warning));
    find("#main").classList.toggle(
      "working",
      side !== null && !values.found.done && !values.trouble,
    );
    for (const key of ["Home", "ArrowLeft"]) setEnabled(find(`[data-step=${key}]`), lines.ply > 0);
    for (const key of ["End", "ArrowRight"]) {
      setEnabled(find(`[data-step=${key}]`), lines.ply < lines.moves.length);
    }
    this.#drawBoard();
    for (const part of this.#parts) part();
  }

  #drawBoard() {
    const { side } = this.lines.frame.position;
    // A label would sit on the wrong position while stones are still moving.
    this.board.setTags(this.board.canMove ? this.tags : new Map());
    for (const value of this.values.found.pits) {
      this.mark(find(`#tag-${holeOf(side ?? 0, value.pit)}`), value);
    }
    const seats = { near: this.board.bottom, far: 1 - this.board.bottom };
    for (const [place, seat] of Object.entries(seats)) {
      const label = find(`#${place}-side`);
      label.className = `side-name seat-${seat}${seat === side ? " moving" : ""}`;
      const status = element("small", {}, seat === side ? gettext("To move") : "");
      label.replaceChildren(icon(emblemOf(seat)), element("b", {}, this.names[seat]), status);
    }
  }
}
