/** The analysis board's signs and sentences. None states an estimate as a fact. */

import { gettext, ngettext } from "../site/i18n.js";

/** @typedef {import("./values.js").PitValue} PitValue */

/** @param {PitValue} value */
export function valueMark({ value, exact }) {
  return `${exact ? "" : "≈"}${value > 0 ? "+" : value < 0 ? "−" : ""}${Math.abs(value)}`;
}

/** @param {PitValue} value */
export function valueWords({ value, exact }) {
  const values = { stones: Math.abs(value) };
  if (!value) return exact ? gettext("Draws") : gettext("About even");
  if (value > 0) {
    return exact
      ? gettext("Wins by %(stones)s", values)
      : gettext("About %(stones)s ahead", values);
  }
  return exact
    ? gettext("Loses by %(stones)s", values)
    : gettext("About %(stones)s behind", values);
}

/** @param {import("./values.js").Played} played */
export function playedWords({ won, drawn, lost }) {
  const games = ngettext("%(count)s game", "%(count)s games", won + drawn + lost);
  const values = { games, won, drawn, lost };
  return gettext("%(games)s: %(won)s won, %(drawn)s drawn, %(lost)s lost.", values);
}

/**
 * @param {import("./spelling.js").Fault} fault
 * @param {string} written
 * @param {string[]} names
 */
export function faultText({ why, pit, side }, written, names) {
  const values = { written, pit, name: names[side ?? 0] };
  if (why === "over") return gettext("The game is over before the marked “%(written)s”.", values);
  if (why === "out_of_turn") {
    return gettext("A move by %(name)s is missing before the marked “%(written)s”.", values);
  }
  return why === "no_pit"
    ? gettext("The marked “%(written)s” is no pit. They are 1 to 6, from the mover's left.", values)
    : gettext(
        "The marked “%(written)s” can't be played: %(name)s is to move, and pit %(pit)s is empty.",
        values,
      );
}

/** @param {string} fault As `faultOf` names it. */
export function positionFaultText(fault) {
  return fault === "stones"
    ? gettext("A position has 48 stones, counting both stores.")
    : gettext("Each side needs a stone in its pits, or the game is already over.");
}
