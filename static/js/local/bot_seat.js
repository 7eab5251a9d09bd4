/** A seat that a function plays. */

import { pause } from "../site/delays.js";

// So that its move doesn't seem part of the one before.
const PAUSE_MS = 450;
const RETRY_MS = 2000;

/**
 * Given the position, the bot's level and the id of the game, it answers with a pit from 1 to 6.
 * @typedef {(position: import("../mangala/rules.js").Position, level: string, game: string) => Promise<number>} Think
 */

/** @type {(page: import("./table.js").Table, think: Think) => void} */
export function seatBot(page, think) {
  const { game, playback } = page;
  let thinking = false;

  page.onDraw(async () => {
    const { state } = game;
    const { bot } = game.sitting.settings;
    if (thinking || !bot || state.turn !== bot.seat || state.paused) return;
    if (playback.following && !playback.settled) return;
    thinking = true;
    try {
      const [pit] = await Promise.all([
        think(state.position, bot.level, state.id),
        pause(PAUSE_MS),
      ]);
      // A take-back or a new game may have come in between.
      if (state === game.state) game.play(String(pit));
    } catch (error) {
      console.error(error);
      await pause(RETRY_MS);
    }
    thinking = false;
  });
}
