import { gettext } from "../site/i18n.js";

/** @typedef {import("./state.js").GameState} GameState */

/**
 * What happened between two states that the board itself doesn't explain.
 * @param {GameState} before
 * @param {GameState} after
 * @param {number | null} viewer
 * @param {string[]} names
 */
export function newsBetween(before, after, viewer, names) {
  const [was, is] = [before.take_back, after.take_back];
  const taker = is?.counts.findIndex((count, seat) => count > (was?.counts[seat] ?? 0)) ?? -1;
  if (taker === viewer) return gettext("You took back a turn.");
  if (taker >= 0) return gettext("%(name)s took back a turn.", { name: names[taker] });
  if (viewer === null) return null;
  if (was?.open && !is?.open && is?.asked_by === viewer) {
    return gettext("Your take-back was declined.");
  }
  const [had, has] = [before, after].map(({ clock }) => clock?.remaining_ms[viewer] ?? 0);
  const seconds = Math.round((has - had) / 1000);
  if (seconds <= 0 || before.moves.length !== after.moves.length) return null;
  return gettext("%(name)s gave you %(seconds)s s.", { name: names[1 - viewer], seconds });
}
