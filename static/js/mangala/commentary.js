/** One sentence about a move that has been made, built from its effects. */

import { gettext, ngettext } from "../site/i18n.js";
import { sowingOf } from "./frames.js";
import { pitOf } from "./rules.js";

/**
 * @param {import("./frames.js").Frame} frame
 * @param {number | null} viewer The viewer's seat.
 * @param {string[]} names By seat.
 */
export function describeMove(frame, viewer, names) {
  const sown = sowingOf(frame);
  // The sweep is what decides a game, so it outranks a capture in the same move.
  const effect = frame.effects[frame.effects.length - 1];
  const mine = effect.seat === viewer;
  const count = "stones" in effect ? effect.stones : sown.holes.length;
  const stones = ngettext("%(count)s stone", "%(count)s stones", count);
  const values = { name: names[effect.seat], pit: pitOf(sown.source), stones };

  if (effect.type === "swept") {
    return mine
      ? gettext(
          "Your row is empty, so you take the remaining %(stones)s: the game is over.",
          values,
        )
      : gettext(
          "%(name)s has an empty row and takes the remaining %(stones)s: the game is over.",
          values,
        );
  }
  if (frame.position.side === null) {
    return gettext("The last stones were captured: the game is over.");
  }
  switch (effect.type) {
    case "extra_turn":
      return mine
        ? gettext("Your last stone landed in your store: you play again.")
        : gettext("%(name)s ended in their store and plays again.", values);
    case "even_capture":
      return mine
        ? gettext("You captured %(stones)s from an even pit.", values)
        : gettext("%(name)s captured %(stones)s from an even pit.", values);
    case "empty_capture":
      return mine
        ? gettext("You landed in an empty pit and captured %(stones)s.", values)
        : gettext("%(name)s landed in an empty pit and captured %(stones)s.", values);
    default:
      return mine
        ? gettext("You sowed %(stones)s from pit %(pit)s.", values)
        : gettext("%(name)s sowed %(stones)s from pit %(pit)s.", values);
  }
}

/**
 * The same for someone who can't see which pit was played.
 * @param {import("./frames.js").Frame} frame
 * @param {number | null} viewer
 * @param {string[]} names
 */
export function narrateMove(frame, viewer, names) {
  const sentence = describeMove(frame, viewer, names);
  if (frame.effects.length === 1) return sentence;
  const { seat, source } = sowingOf(frame);
  const values = { name: names[seat], pit: pitOf(source) };
  const played =
    seat === viewer
      ? gettext("You played pit %(pit)s.", values)
      : gettext("%(name)s played pit %(pit)s.", values);
  return `${played} ${sentence}`;
}

/**
 * Who took the last stones and why, in a few words. Null if none were left to take.
 * @param {import("./frames.js").Frame} frame
 * @param {number | null} viewer
 * @param {string[]} names
 */
export function describeSweep({ effects }, viewer, names) {
  const effect = effects[effects.length - 1];
  if (effect.type !== "swept") return null;
  const values = { name: names[effect.seat], count: effect.stones };
  return effect.seat === viewer
    ? gettext("Your row emptied, so you took the last %(count)s.", values)
    : gettext("%(name)s had an empty row and took the last %(count)s.", values);
}
