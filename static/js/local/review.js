/** The way from a finished game of Mangala to its review. */

import { writePosition } from "../mangala/position_text.js";
import { start } from "../mangala/rules.js";
import { MANGALA } from "./referee.js";

/**
 * The names are in the fragment, which no server sees.
 * @type {(settings: import("./sitting.js").Settings, played: import("./sitting.js").Played, names: string[]) => string | null}
 */
export function reviewAddress({ rules, set_up: board }, { starter, moves, end }, names) {
  if (rules !== MANGALA || !end || moves.length === 0) return null;
  const fragment = new URLSearchParams(names.map((name) => ["name", name]));
  return `/analysis/review/${writePosition(board ? { board, side: starter } : start(starter))}/${moves.join("")}/#${fragment}`;
}

/** @param {import("./table.js").Table} page */
export function mountReview(page) {
  const links = document.querySelectorAll("[data-review]");
  page.onDraw(() => {
    const { sitting, names } = page.game;
    const address = reviewAddress(sitting.settings, sitting.game, names);
    for (const link of links) {
      link.toggleAttribute("hidden", !address);
      if (address) link.setAttribute("href", address);
    }
  });
}
