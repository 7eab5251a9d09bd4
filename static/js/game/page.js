/** The game page: joins the game's state to the board and to the parts around it. */

import { Board, boardRefusalText } from "../mangala/board.js";
import { narrateMove } from "../mangala/commentary.js";
import { framesOf, sowingOf } from "../mangala/frames.js";
import { announce } from "../site/announce.js";
import { find, pageData } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { refusalText } from "../site/refusals.js";
import { ResultCard } from "./card.js";
import { mountControls } from "./controls.js";
import { mountMoves } from "./moves.js";
import { mountNews } from "./news.js";
import { NoticeArea } from "./notice.js";
import { Playback } from "./playback.js";
import { mountSeats } from "./seats.js";
import { LiveGame } from "./state.js";

const TICK_MS = 200;

export class GamePage {
  /** @type {Array<() => void>} */
  #parts = [];
  notices = new NoticeArea(() => this.board.focus());

  /** @param {import("../site/connection.js").Connection} connection */
  constructor(connection) {
    const { state, seat, now } = pageData("game-data");
    connection.learnTime(now);
    this.game = new LiveGame(connection, state, seat);
    this.board = new Board(find("#board"), {
      frame: framesOf(state.starter, [])[0],
      seat,
      names: this.game.names,
      onPlay: (pit) => this.#play(pit),
      onRefuse: (why) => this.#refuse(why),
    });
    this.playback = new Playback(this.board, state.starter, state.moves);
    mountSeats(this);
    mountMoves(this);
    mountControls(this);
    mountNews(this);
    this.card = new ResultCard(this);

    this.game.addEventListener("change", () => {
      this.playback.setMoves(this.game.moves);
      this.draw();
    });
    this.game.addEventListener("refused", (event) => {
      this.notices.flash(refusalText(/** @type {CustomEvent} */ (event).detail));
    });
    this.playback.addEventListener("change", () => this.draw());
    this.playback.addEventListener("move", () => this.#narrate());
    setInterval(() => this.draw(), TICK_MS);
  }

  /** Whose turn the board appears to show, which trails the game's while stones are moving. */
  get shownTurn() {
    const { frame, animating, settled, following } = this.playback;
    // A clock runs on while its player looks at earlier moves.
    if (!following && !this.game.state.outcome) return this.game.state.turn;
    if (this.game.state.outcome && settled) return null;
    return animating ? sowingOf(frame).seat : frame.position.side;
  }

  /** @param {() => void} part Called after every change, and several times a second. */
  onDraw(part) {
    this.#parts.push(part);
  }

  draw() {
    const { playing, pending } = this.game;
    this.board.setState({ playing, canMove: playing && !pending && this.playback.settled });
    for (const part of this.#parts) part();
    this.notices.draw();
  }

  /** @param {number} pit */
  #play(pit) {
    this.notices.clearFlash();
    this.playback.skipRest();
    this.game.play(String(pit));
  }

  /** @param {import("../mangala/board.js").Refusal} why */
  #refuse(why) {
    if (this.playback.following) this.notices.flash(boardRefusalText(why));
    else this.playback.goTo(this.playback.lastPly);
  }

  #narrate() {
    const { frame } = this.playback;
    const { seat, names } = this.game;
    const passed = seat !== null && frame.position.side === seat && sowingOf(frame).seat !== seat;
    if (passed) this.notices.clearFlash();
    announce([narrateMove(frame, seat, names), passed ? gettext("Your turn") : ""].join(" "));
  }
}
