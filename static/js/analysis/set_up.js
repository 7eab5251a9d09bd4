/** The dialog in which a position is set up. */

import { faultOf, STONES } from "../mangala/position_text.js";
import { start } from "../mangala/rules.js";
import { showModal } from "../site/dialogs.js";
import { find, findDialog, onPress, setText } from "../site/dom.js";
import { gettext, ngettext } from "../site/i18n.js";
import { Lines } from "./lines.js";
import { positionFaultText } from "./words.js";

/**
 * @param {number[]} board
 * @returns {string} Empty if it can be played on.
 */
function troubleWith(board) {
  if (board.some(Number.isNaN)) return gettext("Write each count as a whole number.");
  const missing = STONES - board.reduce((sum, stones) => sum + stones, 0);
  const fault = faultOf(board);
  const advice =
    missing > 0
      ? ngettext("Add %(count)s stone.", "Add %(count)s stones.", missing)
      : ngettext("Take %(count)s stone away.", "Take %(count)s stones away.", -missing);
  return fault ? `${positionFaultText(fault)} ${missing ? advice : ""}` : "";
}

/** @param {import("./page.js").AnalysisPage} page */
export function mountSetUp(page) {
  const dialog = findDialog("#set-up");
  const form = /** @type {HTMLFormElement} */ (find("form", dialog));
  const sides = /** @type {RadioNodeList} */ (form.elements.namedItem("mover"));
  const holes = Array.from(
    { length: 14 },
    (_, hole) => /** @type {HTMLInputElement} */ (find(`[data-hole="${hole}"]`, dialog)),
  );
  const board = () => holes.map(({ value }) => (/^\s*\d*\s*$/.test(value) ? Number(value) : NaN));
  let [chosen] = holes;

  function check() {
    const trouble = troubleWith(board());
    const tally = find(".tally", dialog);
    setText(tally, trouble || gettext("All 48 stones are on the board."));
    tally.classList.toggle("problem", Boolean(trouble));
    for (const hole of holes) hole.classList.toggle("chosen", hole === chosen);
    return !trouble;
  }

  /** @param {number[]} counts */
  function fill(counts) {
    for (const [hole, input] of holes.entries()) input.value = String(counts[hole]);
    check();
  }

  /** @param {number} change */
  function step(change) {
    chosen.value = String(Math.max(0, Math.min(STONES, (Number(chosen.value) || 0) + change)));
    check();
  }

  for (const hole of holes) {
    hole.addEventListener("focus", () => {
      chosen = hole;
      hole.select();
      check();
    });
    hole.addEventListener("keydown", (event) => {
      if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
      event.preventDefault();
      step(event.key === "ArrowUp" ? 1 : -1);
    });
  }
  form.addEventListener("input", check);
  onPress(find("#more-stones"), () => step(1));
  onPress(find("#fewer-stones"), () => step(-1));
  onPress(find("#no-stones"), () => fill(holes.map(() => 0)));
  onPress(find("#usual-stones"), () => fill(start(0).board));
  onPress(find("#open-set-up"), () => {
    const { position } = page.lines.frame;
    const { board: counts, side } = position.side === null ? page.lines.first : position;
    sides.value = String(side);
    fill(counts);
    showModal(dialog);
  });
  form.addEventListener("submit", (event) => {
    if (check()) return page.load(new Lines({ board: board(), side: Number(sides.value) }));
    event.preventDefault();
    find(".tally", dialog).focus();
  });
}
