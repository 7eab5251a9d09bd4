/** Every game's kit, for the pages that may show any of them. */

import { chess } from "../chess/kit.js";
import { fourInARow } from "../lines/four_in_a_row.js";
import { ticTacToe } from "../lines/ttt.js";
import { mangala } from "../mangala/kit.js";

/** @type {Record<string, import("./catalogue.js").Kit>} */
export const KITS = {
  "mangala.1": mangala,
  "ttt.1": ticTacToe,
  "four_in_a_row.1": fourInARow,
  "chess.1": chess,
};
