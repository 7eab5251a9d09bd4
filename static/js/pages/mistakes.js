import { report } from "../puzzles/reporting.js";
import { Solving } from "../puzzles/solving.js";
import { word } from "../puzzles/words.js";
import { pause } from "../site/delays.js";
import { find, setText } from "../site/dom.js";
import { startPage } from "./start.js";

const ASK_EVERY_MS = 1000;

startPage();

/** @returns {Promise<import("../puzzles/table.js").Puzzle[] | null>} Null if it was refused. */
async function waitForPuzzles() {
  for (;;) {
    const answer = await report(find("#report").getAttribute("action") ?? "");
    if (!answer || answer.puzzles) return answer?.puzzles ?? null;
    await pause(ASK_EVERY_MS);
  }
}

/** @param {string} id */
function showOnly(id) {
  for (const each of ["making", "none", "finished", "solving"]) {
    find(`#${each}`).hidden = each !== id;
  }
  document.body.classList.toggle("at-board", id === "solving");
  document.getElementById(id)?.querySelector("h1")?.focus();
}

waitForPuzzles().then((puzzles) => {
  if (puzzles?.length) {
    const solving = new Solving();
    let place = 0;
    const next = () => {
      if (place === puzzles.length) return showOnly("finished");
      showOnly("solving");
      solving.open(puzzles[place++]);
      setText(find("#about"), word("place", { number: place, total: puzzles.length }));
    };
    find("#next").addEventListener("click", (event) => {
      event.preventDefault();
      next();
    });
    next();
  } else showOnly(puzzles ? "none" : "");
});
