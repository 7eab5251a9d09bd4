/** The one Mangala board: for games, replays and pictures. It knows nothing of sockets. */

import { putInFrame } from "../boards/fit.js";
import { setEnabled, setText } from "../site/dom.js";
import { gettext, ngettext } from "../site/i18n.js";
import { isOn } from "../site/storage.js";
import { animate } from "./animation.js";
import { listen } from "./input.js";
import { isStore, legalPits, ownerOf, pitOf, sowingPath } from "./rules.js";
import { BoardView } from "./view.js";

/** @typedef {import("./frames.js").Frame} Frame */
/** @typedef {"empty" | "theirs" | "waiting" | "held"} Refusal */

/**
 * A board to look at. Its container says what it shows.
 * @param {HTMLElement} container
 * @param {Frame} frame
 */
export function mountPicture(container, frame) {
  const view = new BoardView(false);
  view.element.setAttribute("aria-hidden", "true");
  view.draw(frame);
  putInFrame(container, view.element);
  return view;
}

/**
 * @typedef {object} BoardOptions
 * @property {Frame} frame
 * @property {number | null} seat The viewer's, or null for a spectator.
 * @property {string[]} names By seat.
 * @property {boolean} [bothSides] The viewer moves for whoever's turn it is.
 * @property {(pit: number) => void} onPlay
 * @property {(why: Refusal) => void} onRefuse
 */

export class Board {
  #view = new BoardView(true);
  #options;
  #frame;
  #bottom = 0;
  #playing = false;
  #canMove = false;
  #named = "";
  /** @type {number | null} */
  #pointed = null;
  /** @type {AbortController | null} */
  #animation = null;

  /**
   * @param {HTMLElement} container
   * @param {BoardOptions} options
   */
  constructor(container, options) {
    this.#options = options;
    this.#frame = options.frame;
    this.#view.element.setAttribute("role", "group");
    this.#view.element.setAttribute("aria-label", gettext("Mangala board"));
    putInFrame(container, this.#view.element);
    listen(this.#view, {
      bottom: () => this.#bottom,
      mover: () => this.#mover ?? this.#bottom,
      playing: () => this.#playing,
      skip: () => this.skip(),
      point: (hole) => {
        if (hole === this.#pointed) return;
        this.#pointed = hole;
        this.#refresh();
      },
      hold: (hole) => this.canMove && ownerOf(hole) === this.#mover && options.onRefuse("held"),
      choose: (hole) => this.#choose(hole),
    });
    this.orient(options.seat ?? 0);
    this.show(options.frame);
  }

  get bottom() {
    return this.#bottom;
  }

  /** @param {number} bottom */
  orient(bottom) {
    this.skip();
    this.#bottom = bottom;
    this.#view.orient(bottom);
    this.#refresh();
  }

  /**
   * @param {object} state
   * @param {boolean} state.playing The viewer is in this game, so it takes the page's keys.
   * @param {boolean} state.canMove The viewer may move if the position says that it is their turn.
   */
  setState({ playing, canMove }) {
    const named = this.#options.names.join();
    if (playing === this.#playing && canMove === this.#canMove && named === this.#named) return;
    this.#named = named;
    this.#playing = playing;
    this.#canMove = canMove;
    this.#refresh();
  }

  /** @param {Frame} frame */
  show(frame) {
    this.#animation?.abort();
    this.#animation = null;
    this.#frame = frame;
    this.#view.draw(frame);
    this.#refresh();
  }

  /**
   * Animates the move that leads from the frame on show to this one.
   * @param {Frame} frame
   */
  async play(frame) {
    this.skip();
    const animation = new AbortController();
    this.#animation = animation;
    this.#frame = frame;
    this.#refresh();
    await animate(this.#view, frame, animation.signal);
    if (this.#animation === animation) this.show(frame);
  }

  /** Ends a running animation, and says whether there was one. */
  skip() {
    const running = this.#animation !== null;
    if (running) this.show(this.#frame);
    return running;
  }

  /** Moves the keyboard's focus to the viewer's first pit that has stones. */
  focus() {
    const seat = this.#bottom;
    const [pit = 1] = legalPits({ board: this.#frame.position.board, side: seat });
    this.#view.holes[seat * 7 + pit - 1].element.focus();
  }

  /** @param {Map<number, string>} tags A few words on some of the holes. */
  setTags(tags) {
    for (const [hole, { element, tag }] of this.#view.holes.entries()) {
      setText(tag, tags.get(hole) ?? "");
      element.classList.toggle("tagged", Boolean(tags.get(hole)));
    }
  }

  /** Whether a press on one of the viewer's pits would play it now. */
  get canMove() {
    const { side } = this.#frame.position;
    return this.#canMove && !this.#animation && side !== null && side === this.#mover;
  }

  /** The seat that the viewer moves for. */
  get #mover() {
    return this.#options.bothSides ? this.#frame.position.side : this.#options.seat;
  }

  /** @param {number} hole */
  #choose(hole) {
    if (!this.#playing) return;
    const theirs = this.#options.bothSides ? "waiting" : "theirs";
    if (ownerOf(hole) !== this.#mover) this.#options.onRefuse(theirs);
    else if (!this.canMove) this.#options.onRefuse("waiting");
    else if (this.#frame.position.board[hole] === 0) this.#options.onRefuse("empty");
    else {
      this.#pointed = null;
      this.#options.onPlay(pitOf(hole));
    }
  }

  #refresh() {
    const { board, side } = this.#frame.position;
    const mayMove = this.canMove;
    for (const [hole, { element }] of this.#view.holes.entries()) {
      element.setAttribute("aria-label", this.#label(hole, board[hole]));
      if (isStore(hole)) continue;
      setEnabled(element, mayMove && ownerOf(hole) === side && board[hole] > 0);
      element.tabIndex = this.#playing && ownerOf(hole) !== (this.#mover ?? this.#bottom) ? -1 : 0;
    }
    const pointed = this.#animation || !isOn("preview") ? null : this.#pointed;
    this.#view.preview(pointed, pointed === null ? [] : sowingPath(board, pointed));
  }

  /**
   * @param {number} hole
   * @param {number} count
   */
  #label(hole, count) {
    const stones = ngettext("%(count)s stone", "%(count)s stones", count);
    const values = { pit: pitOf(hole), stones, name: this.#options.names[ownerOf(hole)] };
    if (this.#options.seat === null) {
      return isStore(hole)
        ? gettext("%(name)s: store, %(stones)s", values)
        : gettext("%(name)s: pit %(pit)s, %(stones)s", values);
    }
    if (ownerOf(hole) === this.#options.seat) {
      return isStore(hole)
        ? gettext("Your store, %(stones)s", values)
        : gettext("Your pit %(pit)s, %(stones)s", values);
    }
    return isStore(hole)
      ? gettext("Opponent's store, %(stones)s", values)
      : gettext("Opponent's pit %(pit)s, %(stones)s", values);
  }
}

/** @param {Refusal} why */
export function boardRefusalText(why) {
  if (why === "empty") return gettext("That pit is empty. Pick one with stones.");
  if (why === "held") return gettext("Holding shows the move. Tap the pit to play it.");
  if (why === "theirs") return gettext("Your pits are in the bottom row.");
  return gettext("It isn't your turn yet.");
}
