/** The game page: joins the game's state to the board and to the parts around it. */

import { announce } from "../site/announce.js";
import { find, pageData } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { refusalText } from "../site/refusals.js";
import { ResultCard } from "./card.js";
import { servedFrames } from "./frames.js";
import { mountMoves } from "./moves.js";
import { mountNews } from "./news.js";
import { NoticeArea } from "./notice.js";
import { Playback } from "./playback.js";
import { mountSeats } from "./seats.js";

/**
 * What the page reads a game from: the socket, or the browser's own rules.
 * @typedef {Omit<import("./state.js").LiveGame, never>} LiveGame Its public side, for others to have too.
 * @typedef {"state" | "seat" | "names" | "moves" | "unsent" | "delivery" | "reconnecting"} Facts
 * @typedef {"seated" | "playing" | "bothSides" | "againstBot" | "atLeisure" | "takeBacks"} Standing
 * @typedef {"now" | "play" | "sendAgain" | "act" | "addEventListener"} Verbs
 * @typedef {Pick<LiveGame, Facts | Standing | Verbs> & {frames?: any[], banned?: boolean}} Source
 * @typedef {GamePage<Source>} AnyPage
 */

const TICK_MS = 200;
// A live region is not heard while its page is still loading.
const GREET_AFTER_MS = 500;

/** @template {Source} [S=LiveGame] */
export class GamePage {
  /** @type {(move: string | number) => boolean} Lets a hint ask before a move is made. */
  holdsBack = () => false;
  /** @type {Array<() => void>} */
  #parts = [];
  /** @type {(() => string | null) | null} How a stored move is faring on its way over the mesh. */
  onwardDelivery = null;
  notices = new NoticeArea(() => this.board.focus());

  /**
   * @param {S} game
   * @param {import("../boards/catalogue.js").Kit} kit
   */
  constructor(game, kit) {
    const { state, seat } = game;
    this.game = game;
    this.kit = kit;
    /** @param {string[]} moves */
    const framesOf = (moves) => game.frames ?? kit.framesOf?.(state.starter, moves, state.set_up);
    const frames = framesOf(state.moves) ?? pageData("frames-data");
    this.board = kit.mountBoard(find("#board"), {
      frame: frames[0],
      seat,
      bothSides: game.bothSides,
      get starter() {
        return game.state.starter;
      },
      names: game.names,
      onPlay: (move) => this.holdsBack(move) || this.#play(move),
      onRefuse: (why) => this.#refuse(why),
    });
    // A bot that starts has moved before the page has loaded, and its opening is still to be seen.
    const waitedFor = frames
      .slice(1)
      .every((/** @type {any} */ each) => each.effects[0].seat !== seat);
    const seen = this.game.playing && this.game.againstBot && waitedFor ? 0 : state.moves.length;
    this.playback = new Playback(this.board, state.moves.slice(0, seen), frames.slice(0, seen + 1));
    // With the rules at hand, a move is shown before the server has it.
    const updateFrames = framesOf([])
      ? () => this.playback.setFrames(this.game.moves, framesOf(this.game.moves) ?? [])
      : servedFrames(this.game, this.playback);
    mountSeats(this);
    mountMoves(this);
    mountNews(this);
    this.card = new ResultCard(this);

    this.game.addEventListener("change", () => {
      updateFrames();
      this.draw();
    });
    this.game.addEventListener("refused", (event) => {
      this.notices.flash(refusalText(/** @type {CustomEvent} */ (event).detail));
    });
    this.playback.addEventListener("change", () => this.draw());
    this.playback.addEventListener("move", () => this.#narrate());
    setInterval(() => this.draw(), TICK_MS);
    setTimeout(() => (seen < state.moves.length ? updateFrames() : this.#greet()), GREET_AFTER_MS);
  }

  /** Whose turn the board appears to show, which trails the game's while a move is animated. */
  get shownTurn() {
    const { frame, ply, animating, settled, following } = this.playback;
    // A clock runs on while its player looks at earlier moves.
    if (!following && !this.game.state.outcome) return this.game.state.turn;
    if (this.game.state.outcome && settled) return null;
    return animating ? this.playback.moverOf(ply) : frame.position.side;
  }

  /** @param {() => void} part Called after every change, and several times a second. */
  onDraw(part) {
    this.#parts.push(part);
  }

  draw() {
    const { playing, unsent, state } = this.game;
    const current = this.playback.settled && this.playback.lastPly === state.moves.length;
    this.board.setState({
      playing,
      canMove: playing && !unsent && current && !state.paused,
      legal: state.legal,
      unsent: unsent?.ply === this.playback.ply ? unsent.move : null,
    });
    for (const part of this.#parts) part();
    this.notices.draw();
  }

  /** @param {string} move */
  #play(move) {
    this.notices.clearFlash();
    this.playback.skipRest();
    this.game.play(move);
  }

  /** @param {string} why */
  #refuse(why) {
    if (this.game.state.paused) return;
    if (this.playback.following) this.notices.flash(why);
    else {
      this.playback.goTo(this.playback.lastPly);
      announce(gettext("Back to live"));
    }
  }

  #greet() {
    const { playing, state, seat, names } = this.game;
    if (!playing || state.turn === null || !this.playback.settled) return;
    const values = { name: names[state.turn] };
    announce(state.turn === seat ? gettext("Your turn") : gettext("%(name)s is playing.", values));
  }

  #narrate() {
    const { frame, ply } = this.playback;
    const { seat, names } = this.game;
    const passed =
      seat !== null && frame.position.side === seat && this.playback.moverOf(ply) !== seat;
    if (passed) this.notices.clearFlash();
    announce([this.kit.narrate(frame, seat, names), passed ? gettext("Your turn") : ""].join(" "));
  }
}
