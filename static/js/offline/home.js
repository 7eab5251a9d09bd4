/** Fills the offline home page with how far this device's player has come, and who that is. */

import { takeFromShelf } from "../local/shelf.js";
import { word } from "../puzzles/words.js";
import { find, onPress, pageData, setText } from "../site/dom.js";
import { LAPSED } from "../site/storage.js";
import { completedLessons } from "../tutorial/progress.js";
import { BORROWER, giveBack, lend, lender, owner } from "./owner.js";
import { standing, waiting } from "./progress.js";

export function drawHome() {
  onPress(find("#lend"), () => {
    lend(standing().name);
    location.reload();
  });
  onPress(find("#give-back"), () => {
    giveBack();
    location.reload();
  });
  // Back shows a page as it was left.
  for (const type of ["pageshow", "storage"]) addEventListener(type, draw);
  draw();
}

function draw() {
  /** @type {{lessons: string[], puzzles: string[]}} */
  const { lessons, puzzles } = pageData("data");
  const { name, kind, tries, beaten } = standing();
  const completed = completedLessons();
  drawShare("#to-puzzles", puzzles, (id) => tries[id]);
  drawShare("#to-lessons", lessons, (slug) => completed.includes(slug));
  drawLadder(beaten);
  find("#for-two .resume").hidden = !isUnfinished("local");
  drawOwner(kind === "guest" ? "" : name);
  find("#unsent").hidden = waiting().length === 0;
}

/** @type {(card: string, all: string[], isDone: (each: string) => boolean) => void} */
function drawShare(card, all, isDone) {
  const [done, total] = [all.filter(isDone).length, all.length];
  find(`${card} progress`).setAttribute("value", String(done / total));
  setText(find(`${card} small`), word("done", { done, total }));
}

/** @param {string[]} beaten */
function drawLadder(beaten) {
  const rungs = [...document.querySelectorAll("[data-level]")];
  const climbed = rungs.map((rung) => beaten.includes(rung.getAttribute("data-level") ?? ""));
  for (const [place, rung] of rungs.entries()) {
    rung.classList.toggle("climbed", climbed[place]);
    rung.classList.toggle("next", place === climbed.lastIndexOf(true) + 1);
    find(".resume", rung).hidden = !isUnfinished(`bot.${rung.getAttribute("data-level")}`);
  }
}

/** @param {string} key */
function isUnfinished(key) {
  const game = takeFromShelf(key)?.game;
  return Boolean(game?.moves.length && !game.end);
}

/** @param {string} name Empty for a guest, who is simply whoever has the device. */
function drawOwner(name) {
  const lent = owner() === BORROWER;
  find("#whose").hidden = !lent && !name;
  for (const id of ["#owned", "#lend"]) find(id).hidden = lent;
  for (const id of ["#lent", "#give-back"]) find(id).hidden = !lent || LAPSED;
  find("#lapsed").hidden = !LAPSED;
  setText(find("#owned b"), name);
  setText(find("#give-back b"), lender().name ?? "");
}
