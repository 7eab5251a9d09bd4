import { pageData } from "./dom.js";
import { gettext } from "./i18n.js";

/** @typedef {{id: number, kind: string, number?: number, name?: string, level?: string}} Player */

/** @param {Player} player */
export function nameOf(player) {
  // A pupil's real name is in no message. The page has those that its reader may know.
  const known = player.kind === "pupil" && pageData("pupil-names")?.[player.id];
  return known ? String(known) : publicNameOf(player);
}

/** @param {Player} player */
export function publicNameOf({ kind, number, name, level }) {
  if (kind === "pupil") return gettext("Pupil %(number)s", { number: number ?? "" });
  if (kind === "guest") return gettext("Guest %(number)s", { number: number ?? "" });
  if (kind === "bot") return String(pageData("bot-names")[level ?? ""]);
  return name ?? gettext("Anonymous");
}

/** @param {number} seat */
export function emblemOf(seat) {
  return seat === 0 ? "star" : "tulip";
}
