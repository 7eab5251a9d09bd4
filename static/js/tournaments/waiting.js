/** Takes a player from their waiting page to their board. */

import { claim } from "../site/claims.js";
import { pause } from "../site/delays.js";
import { chimeForStart } from "../site/sound.js";

// Long enough that Back from the board doesn't lead straight to it again.
const TAKEN_FOR_MS = 30_000;
// So that of two waiting tabs, the one that is in use goes.
const UNFOCUSED_WAITS_MS = 300;

/**
 * @param {import("../site/live_part.js").LivePart} live
 * @returns {(game: string | null) => void} To call with the game that they should be at.
 */
export function waitForBoard(live) {
  /** @type {string | null | undefined} */
  let game;

  async function go() {
    const wanted = game;
    if (!wanted || document.hidden) return;
    if (!document.hasFocus()) await pause(UNFOCUSED_WAITS_MS);
    if (wanted !== game || !(await claim(`board ${wanted}`, TAKEN_FOR_MS)))
      return live.refreshIn(0);
    chimeForStart(wanted);
    location.assign(`/game/${wanted}/`);
  }

  document.addEventListener("visibilitychange", go);
  return (news) => {
    if (news === game) return;
    if (game && !news) live.refreshIn(0);
    game = news;
    go();
  };
}
