/** What the boards that are grids share: their state, their keys, and refusing a move out of turn. */

import { element, isShortcut } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { isOn } from "../site/storage.js";
import { putInFrame } from "./fit.js";

/** @typedef {import("./catalogue.js").BoardView} BoardView */

/** @type {Record<string, [down: number, across: number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @abstract
 * @template {import("./catalogue.js").Frame} F
 */
export class GridBoard {
  /** @type {import("./catalogue.js").BoardState} */
  state = { playing: false, canMove: false, legal: [], unsent: null };
  bottom = 0;
  /** The one control that Tab stops at. */
  cursor = 0;
  #across;

  /**
   * @param {HTMLElement} container
   * @param {BoardView} view
   * @param {{name: string, title: string, count: number, across: number, picture: boolean}} shape
   */
  constructor(container, view, { name, title, count, across, picture }) {
    this.view = view;
    /** @type {F} */
    this.frame = view.frame;
    this.bottom = view.seat ?? view.starter;
    this.#across = across;
    /** @type {HTMLElement[]} In the order in which they are seen. */
    this.controls = Array.from({ length: count }, () =>
      picture ? element("span") : element("button", { type: "button" }),
    );
    this.field = element("span", { class: "field-of-play" }, ...this.controls);
    /** @type {Record<string, string>} */
    const role = picture ? { "aria-hidden": "true" } : { role: "group", "aria-label": title };
    putInFrame(container, element("span", { class: `slab ${name}`, ...role }, this.field));
    if (!picture) this.#listen();
  }

  /** Draws the frame and the state. */
  paint() {}

  /**
   * A control was pressed on the viewer's turn.
   * @param {number} _index
   */
  choose(_index) {}

  /**
   * Starts the animations of the move that led to the frame, which is already painted.
   * @returns {Animation[]}
   */
  animate() {
    return [];
  }

  /** The seat that the viewer moves for. */
  get mover() {
    return this.view.bothSides ? this.frame.position.side : this.view.seat;
  }

  get myTurn() {
    const { side } = this.frame.position;
    return this.state.canMove && side !== null && side === this.mover;
  }

  /** @param {number} bottom */
  orient(bottom) {
    this.bottom = bottom;
    this.show(this.frame);
  }

  /** @param {import("./catalogue.js").BoardState} state */
  setState(state) {
    if (JSON.stringify(state) === JSON.stringify(this.state)) return;
    this.state = state;
    this.paint();
  }

  /** @param {F} frame */
  show(frame) {
    for (const running of this.field.getAnimations({ subtree: true })) running.cancel();
    this.frame = frame;
    this.paint();
    this.#rove();
  }

  /** @param {F} frame */
  async play(frame) {
    this.show(frame);
    const animations = this.animate();
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) {
      for (const animation of animations) animation.finish();
    }
    await Promise.allSettled(animations.map(({ finished }) => finished));
  }

  focus() {
    this.controls[this.cursor].focus();
  }

  /** @param {number} index */
  press(index) {
    if (!this.state.playing) return;
    if (this.myTurn) this.choose(index);
    else if (this.state.unsent) this.view.onRefuse(gettext("Your last move is still being sent."));
    else this.view.onRefuse(gettext("It isn't your turn yet."));
  }

  #rove() {
    for (const [index, control] of this.controls.entries()) {
      if (control instanceof HTMLButtonElement) control.tabIndex = index === this.cursor ? 0 : -1;
    }
  }

  #listen() {
    for (const [index, control] of this.controls.entries()) {
      control.addEventListener("click", () => this.press(index));
      control.addEventListener("focus", () => {
        this.cursor = index;
        this.#rove();
      });
    }
    document.addEventListener("keydown", (event) => {
      const inside = this.field.contains(document.activeElement);
      if (!isShortcut(event) || !(this.state.playing || inside)) return;
      const numbered = this.controls.length < 10 && /^[1-9]$/.test(event.key);
      if (numbered && Number(event.key) <= this.controls.length && (inside || isOn("keys"))) {
        if (!event.repeat) this.press(Number(event.key) - 1);
      } else if (event.key in ARROWS) {
        event.preventDefault();
        if (inside) this.#step(...ARROWS[event.key]);
        this.focus();
      }
    });
  }

  /**
   * @param {number} down
   * @param {number} across
   */
  #step(down, across) {
    const column = (this.cursor % this.#across) + across;
    const index = this.cursor + down * this.#across + across;
    if (column >= 0 && column < this.#across && this.controls[index]) this.cursor = index;
  }
}

/**
 * A view from no seat.
 * @param {unknown} frame
 * @param {number} starter
 * @returns {BoardView}
 */
export function pictureView(frame, starter) {
  return { frame, starter, seat: null, names: ["", ""], onPlay() {}, onRefuse() {} };
}
