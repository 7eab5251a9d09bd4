/** The game page, for a game that lives in this browser. */

import { GamePage } from "../game/page.js";
import { find, keyboardFocus, setText } from "../site/dom.js";
import { prepareSound } from "../site/sound.js";
import { drawDiagrams } from "../tutorial/diagrams.js";
import { mountRulesPanel } from "../tutorial/panel.js";
import { seatBot } from "./bot_seat.js";
import { mountControls } from "./controls.js";
import { mountEnding } from "./ending.js";
import { mountFacing } from "./facing.js";
import { MANGALA } from "./referee.js";
import { mountReview } from "./review.js";
import { mountScore } from "./score.js";
import { takeFromShelf } from "./shelf.js";
import { newSitting } from "./sitting.js";
import { drawLots, LocalGame } from "./source.js";

/** @typedef {GamePage<LocalGame>} Table */

/** @type {import("./sitting.js").Settings} */
export const PLAIN_SETTINGS = {
  ...{ rules: MANGALA, names: ["", ""], clock: "none", control: null },
  ...{ sets: 1, starter: null, bot: null },
};

/**
 * Opens the sitting that is stored under a key, or else a new one of Mangala.
 * @param {string} key
 * @param {Record<string, import("../boards/catalogue.js").Kit>} kits By their rules.
 * @param {import("./sitting.js").Settings} [settings] For the new one.
 * @param {import("./bot_seat.js").Think} [think] Plays the seat of a sitting's bot.
 * @returns {Table}
 */
export function openTable(key, kits, settings = PLAIN_SETTINGS, think = undefined) {
  const stored = takeFromShelf(key);
  const usable = stored && stored.settings.rules in kits;
  const sitting = usable ? stored : newSitting(settings, settings.starter ?? drawLots());
  const { rules } = sitting.settings;
  const game = new LocalGame(key, sitting);
  find("main").classList.toggle("upright", rules !== MANGALA);
  for (const part of document.querySelectorAll("[data-rules]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-rules") !== rules);
  }

  const page = new GamePage(game, kits[rules]);
  page.board.orient(game.seat ?? 0);
  prepareSound();
  mountControls(page);
  mountEnding(page);
  mountScore(page);
  mountReview(page);
  mountRulesPanel(page, drawDiagrams);
  if (game.bothSides) mountFacing(page);
  if (think) seatBot(page, think);
  page.onDraw(() => game.checkClock());
  game.addEventListener("replaced", () => {
    const hadFocus = page.card.dialog.querySelector(keyboardFocus());
    if (game.playing) page.card.close();
    setText(find("#rematch-status"), "");
    page.notices.clearFlash();
    page.playback.reset(game.moves, game.frames);
    if (hadFocus) page.board.focus();
  });
  page.draw();
  page.card.open();
  return page;
}
