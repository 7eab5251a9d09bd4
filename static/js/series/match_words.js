/** A match, in words. */

import { noShowText, outcomeTitle } from "../game/outcome.js";
import { secondsLeft } from "../site/clock.js";
import { gettext } from "../site/i18n.js";
import { pointsText } from "./points.js";

/**
 * @typedef {object} Match
 * @property {number} id
 * @property {number} sets
 * @property {number[]} score
 * @property {number[]} match_point The seats that would win it by winning the next set.
 * @property {string | null} ending
 * @property {number | null} winner
 * @property {{at: number | null, ready: number | null} | null} next_set
 * @property {import("./strip.js").Box[]} boxes
 * @typedef {{seat: number | null, names: string[], banned?: boolean}} Viewer
 * @typedef {import("../game/card.js").Verdict} Verdict
 */

/**
 * @param {Match} match
 * @param {Viewer} viewer
 */
export function matchTitle({ ending, winner }, { seat, names }) {
  if (ending === "stopped") return gettext("The match was stopped");
  if (winner === null) return gettext("The match is drawn");
  return winner === seat
    ? gettext("You won the match!")
    : gettext("%(name)s won the match", { name: names[winner] });
}

/**
 * The card of a set. That of a finished match's last set is about the whole match.
 * @param {Match} match
 * @param {number} number The set's.
 * @param {Verdict} ofTheSet
 * @param {Viewer} viewer
 * @returns {Verdict}
 */
export function matchVerdict(match, number, ofTheSet, viewer) {
  const verdict = verdictOn(match, number, ofTheSet, viewer);
  return { ...verdict, reason: `${verdict.reason} ${annulmentText(match)}`.trim() };
}

/** @param {Match} match */
export function annulmentText({ boxes }) {
  const any = boxes.some(({ annulled }) => annulled);
  return any ? gettext("An annulled set is left out of the score.") : "";
}

/** @type {typeof matchVerdict} */
function verdictOn(match, number, ofTheSet, viewer) {
  const { seat, names } = viewer;
  if (match.ending && number === match.boxes.length) {
    const unit = (/** @type {number} */ points) =>
      points > 0 && points <= 1 ? gettext("point") : gettext("points");
    return {
      title: matchTitle(match, viewer),
      reason: forfeitText(match, viewer) ?? lastSetText(match, ofTheSet, viewer),
      winner: match.winner,
      tallies: match.score.map((points) => ({ number: pointsText(points), unit: unit(points) })),
    };
  }
  const { winner } = ofTheSet;
  const title = match.boxes[number - 1].annulled
    ? gettext("Set %(number)s was annulled", { number })
    : winner === null
      ? gettext("Set %(number)s is drawn", { number })
      : winner === seat
        ? gettext("You won set %(number)s!", { number })
        : gettext("%(name)s won set %(number)s", { name: names[winner], number });
  return { ...ofTheSet, title };
}

/**
 * @param {Match} match
 * @param {Viewer} viewer
 */
function forfeitText({ ending, winner }, { seat, names, banned }) {
  if (winner === null || ending === "played_out") return null;
  const mine = seat === 1 - winner;
  const values = { name: names[1 - winner] };
  if (ending === "no_show") return noShowText(mine, values);
  if (ending === "left") {
    if (!mine) return gettext("%(name)s left the match.", values);
    return banned ? gettext("Your ban ended the match.") : gettext("The match ended without you.");
  }
  return mine ? gettext("You gave up the match.") : gettext("%(name)s gave up the match.", values);
}

/**
 * @param {Match} match
 * @param {Verdict} ofTheSet
 * @param {Viewer} viewer
 */
function lastSetText({ boxes }, ofTheSet, { seat, names }) {
  const { ending, winner, annulled, score } = boxes[boxes.length - 1];
  const result = outcomeTitle({ ending: ending ?? "", winner, annulled }, seat, names);
  const stones = score && ending === "played_out" && [...score].sort((a, b) => b - a).join("–");
  const text = gettext("Last set: %(result)s", { result });
  return stones && !annulled ? `${text} (${stones})` : `${text} · ${ofTheSet.reason}`;
}

/**
 * @param {Match} match
 * @param {Viewer} viewer
 * @param {number} nowMs
 */
export function breakText({ next_set: next }, { seat, names }, nowMs) {
  const { at = null, ready = null } = next ?? {};
  const seconds = secondsLeft((at ?? 0) - nowMs);
  const countdown =
    at === null ? "" : gettext("The next set starts in %(seconds)s s.", { seconds });
  if (ready === null) return countdown;
  const who =
    ready === seat
      ? gettext("Waiting for %(name)s…", { name: names[1 - ready] })
      : gettext("%(name)s is ready.", { name: names[ready] });
  return `${who} ${countdown}`.trim();
}
