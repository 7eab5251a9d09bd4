/** Keeps the playback's frames up to date, for a board that has no rules to make them with. */

import { abortAfter, pause } from "../site/delays.js";

const RETRY_MS = 1500;

/**
 * A new state brings the frame of one move. After a longer gap, all of them are fetched.
 * @param {import("./page.js").Source} game
 * @param {import("./playback.js").Playback} playback
 * @returns {() => void} To call when the game has changed.
 */
export function servedFrames(game, playback) {
  let fetching = false;

  async function fetchAll() {
    fetching = true;
    const { version } = game.state;
    try {
      const response = await fetch(`/game/${game.state.id}/frames/`, {
        signal: abortAfter(10_000),
      });
      const { moves, frames } = await response.json();
      // The answer may be ahead of the socket, and the board must not be.
      const known = game.state.moves.length;
      playback.setFrames(moves.slice(0, known), frames.slice(0, known + 1));
    } catch {
      // Tried again below.
    }
    if (version === game.state.version) await pause(RETRY_MS);
    fetching = false;
    update();
  }

  function update() {
    const { moves, position, effects } = game.state;
    const had = playback.moves.join();
    if (moves.join() === had) return;
    if (moves.length > 0 && moves.slice(0, -1).join() === had) {
      playback.setFrames(moves, [...playback.frames, { position, effects }]);
    } else if (playback.moves.slice(0, moves.length).join() === moves.join()) {
      playback.setFrames(moves, playback.frames.slice(0, moves.length + 1)); // a take-back
    } else if (!fetching) fetchAll();
  }

  return update;
}
