/** A game in a player's list, in words. */

import { titleOf, wordsFor } from "../boards/catalogue.js";
import { pointsText } from "../series/points.js";
import { controlText } from "../site/clock.js";
import { element, icon } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { nameOf } from "../site/names.js";

/**
 * @typedef {object} Row
 * @property {string} id
 * @property {string} rules
 * @property {number} seat
 * @property {number} starter
 * @property {object | null} position
 * @property {import("../site/names.js").Player | null} opponent
 * @property {string | null} time_control
 * @property {number} sets
 * @property {number} set
 * @property {{score: number[], ending: string | null, winner: number | null, sets_begun: number} | null} match
 * @property {string} standing
 * @property {boolean} waiting
 * @property {boolean} take_back_asked
 * @property {boolean} rematch
 * @property {import("../game/state.js").Outcome | null} outcome
 * @property {number} at
 */

/** @param {Row} row */
export function opponentName({ opponent }) {
  return opponent ? nameOf(opponent) : gettext("Anyone, by a link");
}

/** @param {Row} row */
export function opponentIcon({ opponent }) {
  if (opponent && opponent.kind !== "bot") {
    return element("img", { class: "avatar", src: `/player/${opponent.id}/icon.svg`, alt: "" });
  }
  return element("span", { class: "avatar" }, icon(opponent ? "bot" : "link"));
}

/** @param {Row} row */
export function gameText({ rules, time_control: clock, sets, set: number, match }) {
  const title = clock ? `${titleOf(rules)} ${controlText(clock)}` : titleOf(rules);
  if (match) return `${title} · ${gettext("Set %(number)s of %(sets)s", { number, sets })}`;
  return sets > 1 ? `${title} · ${gettext("%(sets)s sets", { sets })}` : title;
}

/**
 * A match's latest set tells how the match stands.
 * @param {Row} row
 */
export function standingText(row) {
  const { match, seat } = row;
  if (!match || match.sets_begun !== row.set) return gameStanding(row);
  const score = [seat, 1 - seat].map((each) => pointsText(match.score[each])).join("–");
  if (!match.ending) return `${gameStanding(row)} · ${score}`;
  if (match.ending === "stopped") return `${gettext("Match stopped")} · ${score}`;
  if (match.winner === null) return `${gettext("Match drawn")} · ${score}`;
  return `${match.winner === seat ? gettext("Match won") : gettext("Match lost")} · ${score}`;
}

/** @param {Row} row */
function gameStanding({ standing, rematch, outcome, seat, take_back_asked: asked }) {
  if (standing === "next_set") return gettext("Next set");
  if (standing === "ready") return gettext("Ready for the next set");
  if (outcome) return resultText(outcome, seat);
  if (asked) return gettext("They ask to take back");
  /** @type {Record<string, string>} */
  const texts = {
    inviting: gettext("Invitation"),
    challenging: rematch ? gettext("You asked for a rematch") : gettext("You challenged them"),
    challenged: rematch ? gettext("They want a rematch") : gettext("They challenged you"),
    your_move: gettext("Your move"),
    their_move: gettext("Their move"),
    draw_offered: gettext("They offer a draw"),
    live: gettext("Playing now"),
  };
  return texts[standing];
}

/**
 * @param {import("../game/state.js").Outcome} outcome
 * @param {number} seat
 */
function resultText({ ending, winner, reason, annulled }, seat) {
  /** @type {Record<string, string>} */
  const unplayed = {
    aborted: gettext("Aborted"),
    expired: gettext("Expired"),
    declined: gettext("Declined"),
    withdrawn: gettext("Withdrawn"),
  };
  if (annulled) return gettext("Annulled");
  if (ending in unplayed) return unplayed[ending];
  const words = wordsFor(reason);
  if (winner === null) return words?.drawn ?? gettext("Draw");
  const won = winner === seat;
  if (ending === "resigned")
    return won ? gettext("You won: they resigned") : gettext("You resigned");
  if (ending === "on_time") return won ? gettext("You won on time") : gettext("You lost on time");
  return won ? (words?.won ?? gettext("You won")) : (words?.lost ?? gettext("You lost"));
}
