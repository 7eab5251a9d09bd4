import { pageData } from "./dom.js";
import { gettext } from "./i18n.js";

/** @typedef {{id: number, kind: string, number?: number, name?: string, level?: string}} Player */

/** @param {Player} player */
export function nameOf({ kind, number, name, level }) {
  if (kind === "guest") return gettext("Guest %(number)s", { number: number ?? "" });
  if (kind === "bot") return String(pageData("bot-names")[level ?? ""]);
  return name ?? gettext("Anonymous");
}

/** @param {number} seat */
export function emblemOf(seat) {
  return seat === 0 ? "star" : "tulip";
}
