/** Moves that the server has not confirmed, kept so that leaving the page doesn't lose them. */

import { gettext } from "../site/i18n.js";
import { refusalText } from "../site/refusals.js";
import { gameUrl, isShown } from "../site/shell.js";
import { recall, remember } from "../site/storage.js";
import { showToast } from "../site/toast.js";

/** The server never judged the move, so it is kept to be sent again. */
export const UNDELIVERED = ["disconnected", "no_answer", "unavailable", "too_fast"];
// Someone else is using this browser now, and the move waits for whoever made it.
const NOT_MINE = ["not_a_player", "not_your_turn"];

/** @typedef {{ply: number, move: string, take_backs?: number}} Unsent */

/** @returns {Record<string, Unsent | undefined>} */
function all() {
  return Object(recall("unsent"));
}

/** @param {string} gameId */
export function unsentMove(gameId) {
  return all()[gameId];
}

/**
 * @param {string} gameId
 * @param {Unsent | null} move
 */
export function keepUnsent(gameId, move) {
  if (move || gameId in all()) remember("unsent", { ...all(), [gameId]: move ?? undefined });
}

/**
 * Sends the moves that were left behind in other games than the one on this page.
 * @param {import("../site/connection.js").Connection} connection
 */
export function sendLeftBehind(connection) {
  /** @type {string[]} Moves that come later belong to a tab that is open, and sends them itself. */
  let games = [];
  connection.whenConnected(() => (games = Object.keys(all()).filter((game) => !isShown(game))));
  // A heartbeat opens every connection, and the later ones try again.
  connection.on("ping", async () => {
    for (const game of games.splice(0)) {
      const unsent = unsentMove(game);
      if (!unsent) continue;
      const { ply, move, take_backs } = unsent;
      const refusal = await connection.send("move", { game, ply, move, take_backs });
      if (refusal && UNDELIVERED.includes(refusal)) games.push(game);
      if (refusal && [...UNDELIVERED, ...NOT_MINE].includes(refusal)) continue;
      // The game's own page, in another tab, may have dealt with it meanwhile.
      if (unsentMove(game)?.ply !== unsent.ply) continue;
      keepUnsent(game, null);
      if (refusal !== "repeated_move") showToast({ text: fate(refusal), address: gameUrl(game) });
    }
  });
}

/** @param {string | null} refusal */
export function fate(refusal) {
  if (refusal === null) return gettext("Your move has been sent.");
  // The move itself may be what ended it.
  if (refusal === "game_over") return gettext("A game ended before your move was confirmed.");
  return refusalText(refusal === "banned" ? refusal : "stale_move");
}
