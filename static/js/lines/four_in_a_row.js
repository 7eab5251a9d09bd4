/** Four in a Row. */

import { pictureView } from "../boards/grid.js";
import { element, icon, setEnabled } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { emblemOf } from "../site/names.js";
import { playSound } from "../site/sound.js";
import { LineBoard, promptWith } from "./board.js";

const COLUMNS = 7;
const ROWS = 6;

/** @param {number} seat */
function makeDisc(seat) {
  return element("span", { class: `disc seat-${seat}` }, icon(emblemOf(seat)));
}

class FourInARowBoard extends LineBoard {
  occupied = gettext("That column is full. Pick another.");
  cursor = 3;

  /**
   * @param {HTMLElement} container
   * @param {import("../boards/catalogue.js").BoardView} view
   */
  constructor(container, view, picture = false) {
    const title = gettext("Four in a Row board");
    super(container, view, { name: "four", title, count: COLUMNS, across: COLUMNS, picture });
    this.slots = Array.from({ length: COLUMNS * ROWS }, (_, cell) =>
      this.controls[cell % COLUMNS].appendChild(element("span")),
    );
    this.show(view.frame);
  }

  paint() {
    for (const [column, control] of this.controls.entries()) {
      const upward = Array.from({ length: ROWS }, (_, up) => (ROWS - 1 - up) * COLUMNS + column);
      const owners = upward.flatMap((cell) => this.ownerOf(cell) ?? []);
      for (const [up, cell] of upward.entries()) {
        const state = up <= owners.length ? this.stateOf(cell, column) : "";
        const slot = this.slots[cell];
        if (slot.className === `slot ${state}`) continue;
        slot.className = `slot ${state}`;
        slot.replaceChildren(...(state ? [makeDisc(owners[up] ?? this.mover ?? 0)] : []));
      }
      this.slots[column].dataset.number = String(column + 1);
      control.className = "shaft";
      control.ariaLabel = this.#label(column, owners);
      setEnabled(control, this.isPlayable(column));
    }
  }

  /** The disc is seen through each hole on its way, so every hole animates one along one path. */
  animate() {
    const [{ seat, cell }] = this.frame.effects;
    const depth = Math.floor(cell / COLUMNS);
    const duration = 150 * Math.sqrt(depth + 1);
    const falls = Array.from({ length: depth + 1 }, (_, row) => {
      const slot = this.slots[row * COLUMNS + (cell % COLUMNS)];
      const disc = row === depth ? slot.children[0] : slot.appendChild(makeDisc(seat));
      const transform = [-row - 1, depth - row].map(
        (rows) => `translateY(calc(var(--u) * ${rows}))`,
      );
      const fall = disc.animate({ transform }, { duration, easing: "ease-in" });
      const end = () => (row === depth ? playSound("stone") : disc.remove());
      fall.finished.then(end, end);
      return fall;
    });
    return [...falls, ...this.celebrate(this.slots, duration)];
  }

  /**
   * @param {number} column
   * @param {number[]} owners From the bottom up.
   */
  #label(column, owners) {
    const { seat, names } = this.view;
    const discs = owners.map((owner) => (owner === seat ? gettext("You") : names[owner]));
    const values = { number: column + 1, discs: discs.join(", ") };
    if (owners.length === 0) return gettext("Column %(number)s, empty", values);
    return owners.length === ROWS
      ? gettext("Column %(number)s, full. From the bottom: %(discs)s", values)
      : gettext("Column %(number)s. From the bottom: %(discs)s", values);
  }
}

/** @type {import("../boards/catalogue.js").Words} */
function describe({ effects: [{ seat, cell }] }, viewer, names) {
  const values = { name: names[seat], number: (cell % COLUMNS) + 1 };
  return seat === viewer
    ? gettext("You dropped a disc into column %(number)s.", values)
    : gettext("%(name)s dropped a disc into column %(number)s.", values);
}

const SAMPLE = ["_______", "_______", "____X__", "___XO__", "__XOX__", "_XOOXO_"].join("");

/** @type {import("../boards/catalogue.js").Kit} */
export const fourInARow = {
  mountBoard: (container, view) => new FourInARowBoard(container, view),
  mountPicture: (container, frame, starter) =>
    new FourInARowBoard(container, pictureView(frame, starter), true),
  sample: { position: { board: SAMPLE, side: null, line: [] }, effects: [] },
  describe,
  narrate: describe,
  chip: ({ effects }) => [String((effects[0].cell % COLUMNS) + 1)],
  prompt: promptWith(gettext("Pick a column.")),
};
