/** Judges a lesson's move by its effects, and says what it did. */

import { sowingOf } from "../mangala/frames.js";
import { isStore, ownerOf, pitOf } from "../mangala/rules.js";
import { gettext, ngettext } from "../site/i18n.js";

/**
 * @typedef {import("../mangala/frames.js").Frame} Frame
 * @typedef {object} Step As in tutorial/lessons.py. The learner has seat 0.
 * @property {import("../mangala/rules.js").Position} position
 * @property {string} goal
 * @property {string} task
 * @property {string} praise
 * @property {string} tip
 * @property {number | null} target
 * @property {number | null} opponent_pit
 * @property {string} [proof] What the solver says of a strategy lesson's right move.
 * @property {Record<number, {why: string, reply: number[], cost: string}>} [wrong] Its other
 *   moves, which tutorial/answers.py has judged.
 */

/**
 * @param {Step} step
 * @param {Frame} frame After the learner's move.
 */
export function fulfils({ goal, target, wrong }, frame) {
  const { source, holes } = sowingOf(frame);
  if (wrong) return !(pitOf(source) in wrong);
  switch (goal) {
    case "reach_target":
      return holes.some((hole) => hole === target);
    case "end_in_target":
      return holes[holes.length - 1] === target;
    case "leave_pit_empty":
      return !holes.includes(source);
    case "go_around":
      return holes.some((hole, index) => hole === 0 && index > 0);
    case "take_the_rest":
      return frame.effects.some(({ type, seat }) => type === "swept" && seat === 0);
    case "play_on":
      return frame.position.side !== null;
    default:
      return frame.effects.some(({ type }) => type === goal);
  }
}

/**
 * @param {Step} step
 * @param {Frame} frame After the learner's move.
 */
export function explain({ goal, wrong }, frame) {
  const effect = frame.effects[frame.effects.length - 1];
  const { source, holes } = sowingOf(frame);
  const why = wrong?.[pitOf(source)].why;
  if (why) return why;
  const last = holes[holes.length - 1];
  const count = "stones" in effect ? effect.stones : frame.position.board[last];
  const values = {
    pit: pitOf(last),
    stones: ngettext("%(count)s stone", "%(count)s stones", count),
  };

  if (goal === "leave_pit_empty") {
    return gettext("The first stone went back into that pit, so it isn't empty.");
  }
  if (effect.type === "swept") {
    return effect.seat === 0
      ? gettext("This move emptied your row, so you took the remaining %(stones)s.", values)
      : gettext("This move emptied your opponent's row, so they took your %(stones)s.", values);
  }
  if (effect.type === "even_capture") {
    return gettext("This move made the opponent's pit even and captured %(stones)s.", values);
  }
  if (effect.type === "empty_capture") {
    return gettext("This move ended in an empty pit of yours and captured %(stones)s.", values);
  }
  if (isStore(last)) return gettext("This move ended in your store, which gives an extra turn.");
  if (ownerOf(last) === 1) {
    const passed = gettext("This move ended in the opponent's pit, so the turn passed.");
    if (goal !== "even_capture") return passed;
    return `${passed} ${gettext("It left %(stones)s there: an odd number, so no capture.", values)}`;
  }
  return count === 1
    ? gettext(
        "This move ended in your empty pit %(pit)s, but the pit across was empty too.",
        values,
      )
    : gettext("This move ended in your pit %(pit)s, so the turn passed.", values);
}
