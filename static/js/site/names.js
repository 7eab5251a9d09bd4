import { gettext } from "./i18n.js";

/** @typedef {{id: number, kind: string, number?: number, level?: string}} Player */

/** @param {Player} player */
export function nameOf(player) {
  if (player.kind !== "bot") return gettext("Guest %(number)s", { number: player.number ?? "" });
  /** @type {Record<string, string>} */
  const levels = { easy: gettext("Easy"), medium: gettext("Medium"), hard: gettext("Hard") };
  return gettext("Bot · %(level)s", { level: levels[player.level ?? ""] });
}

/** @param {number} seat */
export function emblemOf(seat) {
  return seat === 0 ? "star" : "tulip";
}
