/** Where a sitting waits while its page is closed. */

import { recall, remember } from "../site/storage.js";
import { MANGALA, mangalaSteps } from "./referee.js";
import { FORMAT } from "./sitting.js";

/** @typedef {import("./sitting.js").Sitting} Sitting */

/**
 * @param {string} key
 * @param {unknown} [found] By default, this tab's last.
 * @returns {Sitting | null} Null if there is none, or if it is damaged.
 */
export function takeFromShelf(key, found = history.state?.[key] ?? recall(key)) {
  const sitting = /** @type {Sitting} */ (found);
  try {
    return isWhole(sitting) ? sitting : null;
  } catch {
    return null;
  }
}

/** @type {(key: string, sitting: Sitting) => void} */
export function putOnShelf(key, sitting) {
  const stored = remember(key, sitting);
  if (stored && !history.state?.[key]) return;
  try {
    // With storage blocked or full, the tab's history still outlasts a reload.
    history.replaceState({ ...history.state, [key]: stored ? null : sitting }, "");
  } catch {
    // Safari limits how often. The next move tries again.
  }
}

/** @param {Sitting} sitting */
function isWhole({ format, settings, earlier, game, steps, time_ms: timeMs }) {
  const { names, rules, sets, control } = settings;
  const plies = game.moves.length;
  const pairs = [game.remaining_ms, game.take_backs, control ? control.extra_ms : [0, 0]];
  const numbers = [timeMs, sets, game.turn_at, ...pairs.flatMap((pair) => [pair[0], pair[1]])];
  const all =
    rules === MANGALA ? mangalaSteps(game.starter, game.moves, settings.set_up) : (steps ?? []);
  return (
    format === FORMAT &&
    [0, 1].every((seat) => typeof names[seat] === "string") &&
    numbers.every(Number.isFinite) &&
    [...earlier, game].every(({ starter, moves }) => [0, 1].includes(starter) && moves.join) &&
    [game.movers.length, game.after_moves_ms.length, all.length - 1].every((n) => n === plies) &&
    all.every(({ position, effects, legal }) => position.board.length && effects && legal)
  );
}
