/** What the bot could take on its next turn, and the words for it. */

import { legalPits, ownerOf, pitOf, play } from "../mangala/rules.js";
import { gettext } from "../site/i18n.js";

/**
 * @typedef {import("../mangala/rules.js").Position} Position
 * @typedef {import("../mangala/rules.js").Taken & {chained: boolean}} Danger
 */

// Two extra turns and a capture: as far as a person can check a warning by counting.
const SOWINGS = 3;

/**
 * All that the side to move can take in this turn, the biggest first, and then the soonest.
 * @param {Position} position
 * @param {number} depth
 * @returns {Danger[]}
 */
function takings(position, depth = 0) {
  const found = legalPits(position).flatMap((pit) => {
    const { position: after, effects } = play(position, pit);
    if (after.side === position.side) return depth + 1 < SOWINGS ? takings(after, depth + 1) : [];
    const taken = effects.filter((effect) => "stones" in effect);
    // A capture that empties the other row pays that side.
    if (taken.some(({ seat }) => seat !== position.side)) return [];
    return taken.map((effect) => ({ ...effect, chained: depth > 0 }));
  });
  return found.sort((a, b) => b.stones - a.stones || Number(a.chained) - Number(b.chained));
}

/**
 * The most that each move lets the other side take. An extra turn gives nothing away yet.
 * @param {Position} position
 * @returns {Map<number, Danger>} By pit.
 */
export function dangersOf(position) {
  const dangers = new Map();
  for (const pit of legalPits(position)) {
    const after = play(position, pit).position;
    const [worst] = after.side === position.side ? [] : takings(after);
    if (worst) dangers.set(pit, worst);
  }
  return dangers;
}

/**
 * The mover's pits with stones that could be captured if it were the other side's turn.
 * @param {Position} position
 */
export function threatenedHoles({ board, side }) {
  const captures = takings({ board, side: 1 - (side ?? 0) }).filter(({ type }) => type !== "swept");
  const holes = new Set(captures.flatMap((capture) => capture.holes));
  return [...holes].filter((hole) => ownerOf(hole) === side && board[hole] > 0);
}

/** @param {Danger} danger */
export function nameDanger({ type, seat, holes, stones, chained }) {
  const values = { count: stones, pit: pitOf(holes.find((hole) => ownerOf(hole) !== seat) ?? 0) };
  const sentence = {
    even_capture: gettext("The bot could make your pit %(pit)s even and take %(count)s.", values),
    empty_capture: gettext(
      "The bot could land across from your pit %(pit)s and take %(count)s.",
      values,
    ),
    swept: gettext("The bot could empty its row and take your last %(count)s.", values),
  }[type];
  return chained ? `${sentence} ${gettext("It has an extra turn first.")}` : sentence;
}
