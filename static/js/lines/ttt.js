/** Tic-Tac-Toe. */

import { pictureView } from "../boards/grid.js";
import { element, setEnabled } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { playSound } from "../site/sound.js";
import { LineBoard, promptWith } from "./board.js";

class TicTacToeBoard extends LineBoard {
  occupied = gettext("That cell is taken. Pick an empty one.");
  cursor = 4;

  /**
   * @param {HTMLElement} container
   * @param {import("../boards/catalogue.js").BoardView} view
   */
  constructor(container, view, picture = false) {
    const title = gettext("Tic-Tac-Toe board");
    super(container, view, { name: "ttt", title, count: 9, across: 3, picture });
    this.marks = this.controls.map((cell) => cell.appendChild(element("span")));
    this.show(view.frame);
  }

  paint() {
    for (const [cell, control] of this.controls.entries()) {
      const owner = this.ownerOf(cell);
      const mark = (owner ?? this.mover) === this.view.starter ? "X" : "O";
      control.className = `cell ${this.stateOf(cell, cell)}`;
      control.dataset.number = String(cell + 1);
      this.marks[cell].className = `mark ${mark === "X" ? "cross" : "nought"}`;
      const values = { number: cell + 1, mark };
      control.ariaLabel =
        owner === null
          ? gettext("Cell %(number)s, empty", values)
          : gettext("Cell %(number)s, %(mark)s", values);
      setEnabled(control, this.isPlayable(cell));
    }
  }

  animate() {
    playSound("store");
    const landing = { transform: ["scale(1.5)", "scale(0.96)", "none"], opacity: [0, 1, 1] };
    const mark = this.marks[this.frame.effects[0].cell];
    return [mark.animate(landing, 220), ...this.celebrate(this.marks, 220)];
  }
}

/** @type {import("../boards/catalogue.js").Words} */
function describe({ effects: [{ seat, cell }] }, viewer, names) {
  const values = { name: names[seat], number: cell + 1 };
  return seat === viewer
    ? gettext("You marked cell %(number)s.", values)
    : gettext("%(name)s marked cell %(number)s.", values);
}

/** @type {import("../boards/catalogue.js").Kit} */
export const ticTacToe = {
  mountBoard: (container, view) => new TicTacToeBoard(container, view),
  mountPicture: (container, frame, starter) =>
    new TicTacToeBoard(container, pictureView(frame, starter), true),
  sample: { position: { board: "X_O_XO__X", side: null, line: [] }, effects: [] },
  describe,
  narrate: describe,
  chip: ({ effects }) => [String(effects[0].cell + 1)],
  prompt: promptWith(gettext("Pick an empty cell.")),
  sideMark(seat, starter) {
    const label = { role: "img", "aria-label": seat === starter ? "X" : "O" };
    const shape = element("span", { class: `mark ${seat === starter ? "cross" : "nought"}` });
    return element("span", { class: "side-mark sunken", ...label }, shape);
  },
};
