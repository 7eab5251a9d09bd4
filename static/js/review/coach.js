/** What the review says: about the game as a whole, and about the position on the board. */

import { sowingOf } from "../mangala/frames.js";
import { holeOf } from "../mangala/rules.js";
import { gettext } from "../site/i18n.js";
import { lastOf } from "../site/lists.js";

/** @typedef {import("./walk.js").Walk} Walk */
/** @typedef {import("./words.js").Words} Words */

/**
 * What decided the game, and the position that this is about, if it is about one.
 * @param {Walk} walk
 * @param {Words} words
 * @returns {{text: string, ply: number | null, settled: boolean}}
 */
export function summaryOf(walk, words) {
  const { feed, frames, cutShort } = walk;
  const { done, verdicts, turning_point: point } = feed.review;
  if (feed.trouble) return { text: feed.trouble, ply: null, settled: true };
  const last = lastOf(verdicts);
  if (cutShort && last && (last.proved || done)) {
    const lead = walk.leadOf(0, last);
    const leader = lead === 0 ? null : Number(lead < 0);
    if (leader !== cutShort.winner) {
      const text = `${words.ending(cutShort)} ${words.forgone(leader, last.proved)}`;
      return { text, ply: last.ply, settled: true };
    }
  }
  if (point && (point.exact || done)) {
    const sentence = words.turningPoint(point, frames[point.ply].position.side ?? 0);
    const number = walk.numbers[point.ply];
    const text = gettext("Move %(number)s: %(sentence)s", { number, sentence });
    return { text, ply: point.ply, settled: true };
  }
  if (!done) {
    const text = gettext("Looking for the move that decided the game…");
    return { text, ply: null, settled: false };
  }
  const text = verdicts.every(({ proved }) => proved)
    ? gettext("The result never changed: every move kept the draw.")
    : gettext("No move was proved to change the result.");
  return { text, ply: null, settled: true };
}

/** @param {Walk} walk */
export function progressOf({ feed, frames }) {
  const { done, verdicts } = feed.review;
  const values = { exact: verdicts.filter(({ exact }) => exact).length, total: frames.length };
  return done || feed.trouble
    ? gettext("%(exact)s of %(total)s exact", values)
    : gettext("Working… %(exact)s of %(total)s exact", values);
}

/**
 * @param {Walk} walk
 * @param {Words} words
 */
export function standingOf(walk, words) {
  const verdict = lastOf(walk.path);
  const { trouble } = lastOf(walk.tried)?.feed ?? walk.feed;
  if (!verdict) return trouble ? "" : gettext("Working on this position…");
  return words.standing(walk.leadOf(0, verdict), verdict.exact, walk.frame.position.side === null);
}

/**
 * @param {Walk} walk
 * @param {Words} words
 */
export function commentOf(walk, words) {
  const [verdict, before] = [lastOf(walk.path), lastOf(walk.path, 2)];
  const tried = lastOf(walk.tried);
  const { side } = walk.frame.position;
  if (tried) {
    if (!verdict || !before) return tried.feed.trouble;
    const { seat } = sowingOf(tried.frame);
    const stones = Math.max(0, walk.leadOf(seat, before) - walk.leadOf(seat, verdict));
    return words.cost(tried.pit, { stones, exact: before.exact && verdict.exact });
  }
  if (side === null) return gettext("Step back to any move, and press a pit to try another.");
  if (!verdict) return "";
  if (walk.played === null) {
    const invitation = gettext("Press a pit to try a move.");
    return walk.cutShort ? `${words.ending(walk.cutShort)} ${invitation}` : invitation;
  }

  const cost = words.cost(walk.played, { stones: verdict.cost ?? 0, exact: verdict.cost_exact });
  // At the turning point, the summary already names the better pit.
  const summarised = summaryOf(walk, words).ply === walk.ply;
  if (!summarised && verdict.cost && verdict.pit && verdict.pit !== walk.played) {
    return `${cost} ${words.better(verdict.pit, verdict.cost_exact)}`;
  }
  return `${cost} ${gettext("Press a pit to try a move.")}`;
}

/**
 * The labels on the board: the move that was played, and a better one.
 * @param {Walk} walk
 */
export function tagsOf(walk) {
  const tags = new Map();
  const { played } = walk;
  const { side } = walk.frame.position;
  const verdict = lastOf(walk.path);
  if (side === null) return tags;
  if (verdict?.pit && (played === null || verdict.cost)) {
    tags.set(holeOf(side, verdict.pit), verdict.exact ? gettext("Best") : gettext("Looks best"));
  }
  if (played !== null) tags.set(holeOf(side, played), gettext("Played"));
  return tags;
}
