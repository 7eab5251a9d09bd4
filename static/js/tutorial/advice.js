/** The words of hints and of commentary. */

import { describeMove } from "../mangala/commentary.js";
import { legalPits, play } from "../mangala/rules.js";
import { gettext } from "../site/i18n.js";

/**
 * What each move does at once, for those that do more than sow. It looks no further.
 * @param {import("../mangala/rules.js").Position} position
 * @returns {Map<number, string>} By pit.
 */
export function hintsFor(position) {
  const hints = new Map();
  for (const pit of legalPits(position)) {
    const played = play(position, pit);
    const [, effect] = played.effects;
    const parts = [];
    if (effect?.type === "extra_turn") parts.push(gettext("Extra turn"));
    if (effect?.type === "even_capture" || effect?.type === "empty_capture") {
      parts.push(gettext("Captures %(count)s", { count: effect.stones }));
    }
    if (played.position.side === null) parts.push(gettext("Ends the game"));
    if (parts.length) hints.set(pit, parts.join("\n"));
  }
  return hints;
}

/**
 * @param {import("../mangala/frames.js").Frame} frame
 * @param {number | null} player The seat that is not the bot's.
 */
export function commentOn(frame, player) {
  if (frame.effects.some(({ type, seat }) => type === "extra_turn" && seat !== player)) {
    return gettext("The bot's last stone landed in its store: it plays again.");
  }
  const bot = gettext("The bot");
  return describeMove(frame, player, [bot, bot]);
}
