import { deliverProgress } from "../offline/delivery.js";
import { record, standing } from "../offline/progress.js";
import { nextPuzzle } from "../offline/puzzles.js";
import { Solving } from "../puzzles/solving.js";
import { find, pageData, setText } from "../site/dom.js";
import { startPage } from "./start.js";

/** @type {{puzzles: import("../offline/puzzles.js").Kept[], themes: Record<string, string>}} */
const { puzzles, themes } = pageData("data");
// The address names it, so a reload comes back to the same one.
let puzzle =
  puzzles.find(({ id }) => location.hash === `#${id}`) ?? nextPuzzle(puzzles, standing(), "");

deliverProgress(startPage());
const solving = new Solving((moves, slipped) => {
  const solved = moves === puzzle.steps.map(({ right }) => right).join("");
  record({ kind: "puzzle", puzzle: puzzle.id, moves, slipped, solved });
  drawCount();
});

function drawCount() {
  const { tries } = standing();
  setText(find("#solved b"), `${puzzles.filter(({ id }) => tries[id]).length}/${puzzles.length}`);
}

function open() {
  history.replaceState(history.state, "", `/offline/puzzles/#${puzzle.id}`);
  setText(find("#about span"), puzzle.themes.map((key) => themes[key]).join(" · "));
  solving.open(puzzle);
  drawCount();
}

find("#next").addEventListener("click", (event) => {
  event.preventDefault();
  puzzle = nextPuzzle(puzzles, standing(), puzzle.id);
  open();
});
open();
