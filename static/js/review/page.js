/** The review page: it joins the board, the graph, the list and the sentences. */

import { Board, boardRefusalText } from "../mangala/board.js";
import { narrateMove } from "../mangala/commentary.js";
import { holeOf } from "../mangala/rules.js";
import { announce } from "../site/announce.js";
import { element, find, icon, onPress, setEnabled, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { lastOf } from "../site/lists.js";
import { emblemOf, nameOf } from "../site/names.js";
import { commentOf, progressOf, standingOf, summaryOf, tagsOf } from "./coach.js";
import { CostList } from "./costs.js";
import { Graph } from "./graph.js";
import { mountSteps } from "./steps.js";
import { Tour } from "./tour.js";
import { Walk } from "./walk.js";
import { accuracyText, Words } from "./words.js";

/**
 * @typedef {object} ReviewData
 * @property {number} starter
 * @property {number[] | null} set_up
 * @property {string[]} moves
 * @property {import("../site/names.js").Player[]} players
 * @property {number | null} seat
 * @property {import("../game/outcome.js").Result | null} ending
 */

export class ReviewPage {
  #words;
  #board;
  #graph;
  #costs;
  #tour;
  // Until the viewer goes somewhere, the board follows the summary, which deeper results may change.
  #following = true;
  #moved = false;
  #toldSummary = "";
  #toldPosition = "";

  /** @param {ReviewData} data */
  constructor({ starter, set_up: setUp, moves, players, seat, ending }) {
    const names = players.map(nameOf);
    this.walk = new Walk(starter, moves, ending, () => this.#arrived(), setUp);
    this.#words = new Words(names, seat);
    this.#board = new Board(find("#board"), {
      frame: this.walk.frame,
      seat,
      names,
      bothSides: true,
      onPlay: (pit) => (this.#tour.isOpen ? this.#tour.attempt(pit) : this.#play(pit)),
      onRefuse: (why) => this.#refuse(why),
    });
    this.#board.setState({ playing: true, canMove: true });
    this.#graph = new Graph(this.walk, (ply) => this.#go(ply));
    this.#costs = new CostList(this.walk, this.#words, (ply) => this.#go(ply));
    this.#tour = new Tour(this.walk, this.#board, this.#words, () => this.#draw());
    this.#listen();
    this.#draw();
    this.walk.feed.follow();
  }

  #listen() {
    const { walk } = this;
    mountSteps({
      Home: () => this.#go(0),
      End: () => this.#go(walk.moves.length),
      ArrowRight: () => walk.played !== null && this.#play(walk.played),
      ArrowLeft: () => {
        walk.back();
        this.#show();
      },
    });
    onPress(find("#summary"), () => this.#follow());
    onPress(find("#to-deciding"), () => {
      this.#tellSummary();
      this.#follow();
      find("#summary").focus();
    });
    onPress(find("#leave-line"), () => this.#go(walk.ply));
    onPress(find("#flip"), () => {
      this.#board.orient(1 - this.#board.bottom);
      this.#draw();
    });
  }

  get #summary() {
    return summaryOf(this.walk, this.#words);
  }

  #arrived() {
    this.#tour.update(this.#following);
    if (this.#tour.isOpen) return this.#draw();
    this.#tellSummary();
    const { ply } = this.#summary;
    if (this.#following && ply !== null && ply !== this.walk.ply) this.#follow();
    else this.#draw();
  }

  #tellSummary() {
    const { text, settled } = this.#summary;
    if (!settled || text === this.#toldSummary) return;
    this.#toldSummary = text;
    announce(text);
  }

  #follow() {
    this.#go(this.#summary.ply ?? 0);
    this.#following = true;
  }

  /** @param {number} ply */
  #go(ply) {
    this.walk.go(ply);
    this.#show();
  }

  #show() {
    this.#tour.close();
    this.#moved = true;
    this.#following = false;
    this.#board.show(this.walk.frame);
    this.#draw();
  }

  /** @param {number} pit */
  async #play(pit) {
    if (this.#tour.isOpen) this.#go(this.walk.ply);
    this.#moved = true;
    this.#following = false;
    this.walk.play(pit);
    announce(narrateMove(this.walk.frame, this.#words.viewer, this.#words.names));
    const sowing = this.#board.play(this.walk.frame);
    this.#draw();
    await sowing;
    this.#draw();
  }

  /** @param {import("../mangala/board.js").Refusal} why */
  #refuse(why) {
    const { side } = this.walk.frame.position;
    if (side === null || why === "waiting") return;
    const text =
      why === "theirs"
        ? gettext("The player to move here is %(name)s.", { name: this.#words.names[side] })
        : boardRefusalText(why);
    setText(find(this.#tour.isOpen ? "#mistake-more" : "#comment"), text);
    announce(text);
  }

  #draw() {
    const { walk } = this;
    const summary = this.#summary;
    setText(find("#summary"), summary.text);
    setEnabled(find("#summary"), summary.ply !== null);
    setText(find("#progress"), progressOf(walk));
    setEnabled(find("[data-step=ArrowRight]"), walk.played !== null);
    setEnabled(find("[data-step=ArrowLeft]"), walk.ply + walk.tried.length > 0);
    const line = [...walk.moves.slice(0, walk.ply), ...walk.tried.map(({ pit }) => pit)].join("");
    document.querySelector("#analyse")?.setAttribute("href", `../analysis/?line=${line}`);
    this.#tour.draw();
    if (!this.#tour.isOpen) this.#drawCoach();
    this.#drawBoard();
    this.#graph.draw(this.#board.bottom, this.#words.names, summary.ply);
    this.#costs.draw(summary.ply);
  }

  #drawCoach() {
    const { walk } = this;
    const [standing, comment] = [standingOf, commentOf].map((say) => say(walk, this.#words));
    const atTurningPoint = this.#summary.ply === walk.ply;
    find("#coach").dataset.tone = walk.tried.length ? "tried" : atTurningPoint ? "turning" : "";
    setText(find("#standing"), standing);
    setText(find("#comment"), comment);
    const leave = find("#leave-line");
    if (!walk.tried.length && document.activeElement === leave)
      find("[data-step=ArrowLeft]").focus();
    leave.hidden = !walk.tried.length;

    const told = `${standing} ${comment}`;
    const { number = 0 } = walk;
    const said = gettext("Move %(number)s: %(sentence)s", { number, sentence: told });
    const { slider } = this.#graph;
    slider.ariaValueText = said;
    const worthSaying = this.#moved && lastOf(walk.path) && document.activeElement !== slider;
    if (worthSaying && said !== this.#toldPosition) announce(said);
    this.#toldPosition = said;
  }

  #drawBoard() {
    const { walk } = this;
    const { side } = walk.frame.position;
    // A label would sit on the wrong position while stones are still moving.
    const tags = this.#tour.isOpen ? this.#tour.tags : tagsOf(walk);
    this.#board.setTags(this.#board.canMove ? tags : new Map());
    const played = side !== null && walk.played !== null && holeOf(side, walk.played);
    for (const tag of document.querySelectorAll("#board .tag")) {
      tag.closest(".hole")?.classList.toggle("chosen", tag.id === `tag-${played}`);
    }
    const seats = { near: this.#board.bottom, far: 1 - this.#board.bottom };
    for (const [place, seat] of Object.entries(seats)) {
      const label = find(`#${place}-player`);
      label.className = `reviewed seat-${seat}${seat === side ? " moving" : ""}`;
      const turn = seat === this.#words.viewer ? gettext("Your turn") : gettext("To move");
      const status = element("small", {}, seat === side ? turn : "");
      label.replaceChildren(
        icon(emblemOf(seat)),
        element("b", {}, this.#words.names[seat]),
        status,
      );
      const accuracy = walk.feed.review.accuracy?.[Number(seat !== walk.starter)];
      if (accuracy) label.append(element("span", { class: "accuracy" }, accuracyText(accuracy)));
    }
  }
}
