/** How a game ended, in words. */

import { wordsFor } from "../boards/catalogue.js";
import { gettext } from "../site/i18n.js";

/** @typedef {{ending: string, winner: number | null, reason?: string, annulled?: boolean, note?: string}} Result */

/**
 * @param {Result} outcome
 * @param {number | null} viewer The viewer's seat.
 * @param {string[]} names By seat.
 */
export function outcomeTitle({ ending, winner, annulled }, viewer, names) {
  if (annulled) return gettext("Game annulled");
  if (ending === "aborted") return gettext("Game aborted");
  if (ending === "expired") return gettext("Game expired");
  if (winner === null) return gettext("Draw");
  return winner === viewer ? gettext("You won!") : gettext("%(name)s won", { name: names[winner] });
}

/**
 * @param {Result} outcome
 * @param {number | null} viewer
 * @param {string[]} names
 * @param {boolean} [banned] The viewer has just been.
 */
export function outcomeReason({ ending, winner, reason, note }, viewer, names, banned) {
  if (note) return gettext("A moderator wrote: %(note)s", { note });
  const rulesOwn = wordsFor(reason);
  if (rulesOwn) return rulesOwn.sentence;
  const loser = winner === null ? null : 1 - winner;
  const mine = viewer !== null && loser === viewer;
  const values = { name: loser === null ? "" : names[loser] };
  switch (ending) {
    case "resigned":
      return mine ? gettext("You resigned.") : gettext("%(name)s resigned.", values);
    case "on_time":
      return mine ? gettext("You ran out of time.") : gettext("%(name)s ran out of time.", values);
    case "left":
      if (reason === "no_show") return noShowText(mine, values);
      if (reason === "disconnected") {
        return mine
          ? gettext("You were offline for too long.")
          : gettext("%(name)s was offline for too long.", values);
      }
      if (!mine) return gettext("%(name)s left the game.", values);
      // A ban and a deletion are stored as leaving, so that others can't tell.
      return banned ? gettext("Your ban ended the game.") : gettext("The game ended without you.");
    case "draw_agreed":
      return gettext("Both players agreed to a draw.");
    case "aborted":
      return gettext("A first move wasn't made in time.");
    case "expired":
      return gettext("Nobody moved in time.");
    default:
      return winner === null
        ? gettext("Both stores hold the same.")
        : gettext("The fuller store wins.");
  }
}

/**
 * @param {boolean} mine
 * @param {{name: string}} values
 */
export function noShowText(mine, values) {
  return mine
    ? gettext("You didn't show up for a set.")
    : gettext("%(name)s didn't show up for a set.", values);
}
