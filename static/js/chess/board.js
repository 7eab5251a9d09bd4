/** The chess board. Its legal moves come from the server. */

import { GridBoard } from "../boards/grid.js";
import { announce } from "../site/announce.js";
import { find, onPress, setEnabled } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { onKey } from "../site/keys.js";
import { playSound } from "../site/sound.js";
import { askForMove, askPromotion } from "./dialogs.js";
import { allowDragging } from "./dragging.js";
import { coloured, drawPiece, isWhite, kindName, pieceAt, pieceName, SQUARES } from "./pieces.js";
import { readMove, unsafeText } from "./typed.js";

const SLIDE_MS = 220;
// Time to see a mate before the result covers it.
const LAST_LOOK_MS = 900;

/** @extends {GridBoard<import("./pieces.js").Frame>} */
export class ChessBoard extends GridBoard {
  /** @type {string | null} */
  #selected = null;
  /** @type {HTMLElement | null} */
  #typeButton = null;

  /**
   * @param {HTMLElement} container
   * @param {import("../boards/catalogue.js").BoardView} view
   */
  constructor(container, view, picture = false) {
    const title = gettext("Chess board");
    super(container, view, { name: "chess", title, count: 64, across: 8, picture });
    this.cursor = this.#squares.indexOf(this.bottom === view.starter ? "e2" : "e7");
    if (!picture) this.#listen();
    this.show(view.frame);
  }

  /** As the viewer sees them, from the top left. */
  get #squares() {
    return this.bottom === this.view.starter ? SQUARES : [...SQUARES].reverse();
  }

  get #white() {
    return this.mover === this.view.starter;
  }

  paint() {
    if (!this.myTurn) this.#selected = null;
    if (this.#typeButton) this.#typeButton.hidden = !this.state.playing;
    const { position, effects } = this.frame;
    // A mated king has no turn, so the one in check is the last mover's opponent's.
    const checked =
      position.check && effects[0] ? coloured("k", effects[0].seat !== this.view.starter) : null;
    const sending = this.#sending;
    for (const [index, square] of this.#squares.entries()) {
      const control = this.controls[index];
      const piece = this.#shownAt(square);
      const target = this.#selected !== null && this.#movesFrom(this.#selected + square).length > 0;
      const states = {
        square: true,
        dark: (square.charCodeAt(0) + Number(square[1])) % 2 === 0,
        far: piece !== "" && isWhite(piece) !== (this.bottom === this.view.starter),
        last: square === effects[0]?.source || square === effects[0]?.target,
        selected: square === this.#selected,
        target,
        checked: piece === checked,
        sending: square === sending?.slice(2, 4),
        liftable: this.myTurn && this.#isMine(square),
      };
      for (const [name, on] of Object.entries(states)) control.classList.toggle(name, on);
      if (control.dataset.piece !== piece) control.replaceChildren(piece && drawPiece(piece));
      const edges = { file: index >= 56 ? square[0] : "", rank: index % 8 === 0 ? square[1] : "" };
      Object.assign(control.dataset, { square, piece, ...edges });
      const words = [square, piece && pieceName(piece), target && gettext("possible move")];
      control.ariaLabel = words.filter(Boolean).join(", ");
      control.ariaPressed = states.liftable ? String(states.selected) : null;
      setEnabled(control, this.myTurn);
    }
  }

  /** @param {number} index */
  choose(index) {
    const square = this.#squares[index];
    if (square === this.#selected) this.#select(null);
    else if (this.#isMine(square)) this.#pickUp(square);
    else if (this.#selected) this.#moveTo(this.#selected, square);
    else this.view.onRefuse(gettext("Pick one of your own pieces first."));
  }

  animate() {
    const [{ seat, source, target, rook, captured }] = this.frame.effects;
    playSound(captured ? "store" : "stone");
    // The viewer's own piece went there when they let go of it.
    const own = this.view.bothSides || seat === this.view.seat;
    const placed = this.state.playing && own && this.frame.position.side !== null;
    const paths = [...(placed ? [] : [[source, target]]), ...(rook ? [rook] : [])];
    const endDelay = this.frame.position.side === null ? LAST_LOOK_MS : 0;
    return paths.map(([from, to]) => {
      const [start, end] = [from, to].map((square) => this.controls[this.#squares.indexOf(square)]);
      const offset = `${start.offsetLeft - end.offsetLeft}px, ${start.offsetTop - end.offsetTop}px`;
      const slide = { transform: [`translate(${offset})`, "none"], zIndex: [3, 3] };
      return end.children[0].animate(slide, { duration: SLIDE_MS, easing: "ease-out", endDelay });
    });
  }

  /** The move on its way to the server, while the position that it was made in is on show. */
  get #sending() {
    const { unsent } = this.state;
    return unsent && this.frame.position.side === this.mover ? unsent : null;
  }

  /** @param {string} square */
  #shownAt(square) {
    const { position } = this.frame;
    const move = this.#sending;
    if (move?.startsWith(square)) return "";
    if (move?.slice(2, 4) !== square) return pieceAt(position, square);
    return move[4] ? coloured(move[4], this.#white) : pieceAt(position, move.slice(0, 2));
  }

  /** @param {string} square */
  #isMine(square) {
    const piece = pieceAt(this.frame.position, square);
    return piece !== "" && isWhite(piece) === this.#white;
  }

  /** @param {string} start A square, or two. */
  #movesFrom(start) {
    return this.state.legal.filter((move) => move.startsWith(start));
  }

  /** @param {string | null} square */
  #select(square) {
    this.#selected = square;
    this.paint();
  }

  /** @param {string} square */
  #pickUp(square) {
    const { position } = this.frame;
    const targets = new Set(this.#movesFrom(square).map((move) => move.slice(2, 4)));
    this.#select(targets.size ? square : null);
    if (targets.size) {
      announce(gettext("It can go to: %(squares)s.", { squares: [...targets].join(", ") }));
    } else if (position.unsafe.some((move) => move.startsWith(square))) {
      this.view.onRefuse(unsafeText(position));
    } else this.view.onRefuse(gettext("That piece has nowhere to go."));
  }

  /**
   * @param {string} source
   * @param {string} target
   */
  async #moveTo(source, target) {
    const { frame } = this;
    const [move] = this.#movesFrom(source + target);
    if (!move) {
      const unsafe = frame.position.unsafe.some((each) => each.startsWith(source + target));
      const piece = kindName(pieceAt(frame.position, source));
      this.view.onRefuse(
        unsafe ? unsafeText(frame.position) : gettext("That %(piece)s can't go there.", { piece }),
      );
    } else if (move.length === 4) this.view.onPlay(move);
    else {
      const promoted = await askPromotion(this.#white);
      if (promoted && frame === this.frame && this.myTurn)
        this.view.onPlay(source + target + promoted);
    }
  }

  /** @param {string} text */
  #tryTyped(text) {
    if (!this.myTurn) return gettext("It isn't your turn yet.");
    const read = readMove(text, this.frame.position, this.state.legal);
    if ("why" in read) return read.why;
    this.view.onPlay(read.move);
    return null;
  }

  #listen() {
    this.#typeButton = find("#type-move");
    onPress(this.#typeButton, () => askForMove((text) => this.#tryTyped(text)));
    onKey("t", this.#typeButton);
    document.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !document.querySelector("dialog[open]")) this.#select(null);
    });
    allowDragging(this.controls, {
      canLift: (index) => this.myTurn && this.#isMine(this.#squares[index]),
      lift: (index) => this.#pickUp(this.#squares[index]),
      drop: (index) => this.#selected && this.press(index),
    });
  }
}
