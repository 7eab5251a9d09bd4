import { pageData } from "./dom.js";
import { gettext } from "./i18n.js";

/** @typedef {{id: number, kind: string, number?: number, name?: string, level?: string}} Player */

/** @param {Player} player */
export function nameOf({ id, kind, number, name, level }) {
  // A pupil's real name is in no message. The page has those that its reader may know.
  const pupil = kind === "pupil" && pageData("known-names")[id];
  if (pupil) return String(pupil);
  if (kind === "pupil") return gettext("Pupil %(number)s", { number: number ?? "" });
  if (kind === "guest") return gettext("Guest %(number)s", { number: number ?? "" });
  if (kind === "bot") return String(pageData("known-names")[level ?? ""]);
  return name ?? gettext("Anonymous");
}

/** @param {number} seat */
export function emblemOf(seat) {
  return seat === 0 ? "star" : "tulip";
}
