/** A sitting's game, in the shape in which the game page reads the server's. */

import { MANGALA, storesOf } from "./referee.js";
import { clockRuns } from "./sitting.js";

/**
 * @param {import("./sitting.js").Sitting} sitting
 * @param {import("./sitting.js").Step} step The game's latest.
 * @returns {import("../game/state.js").GameState}
 */
export function stateOf(sitting, { position, effects, legal, claim }) {
  const { id, settings, earlier, game, paused } = sitting;
  const { rules, control, sets, bot } = settings;
  const turn = game.end ? null : position.side;
  const player = (/** @type {number} */ seat) => ({
    id: seat,
    kind: seat === bot?.seat ? "bot" : "guest",
  });
  return {
    ...{ id: `${id}-${earlier.length}`, version: 0, rules, sets, set: earlier.length + 1 },
    ...{
      at_leisure: false,
      arranged: false,
      rated: false,
      paused,
      set_up: settings.set_up ?? null,
    },
    ...{ starter: game.starter, moves: game.moves, position, effects, turn },
    ...{ deadline: null, draw_offer: null, take_back: null },
    status: game.end ? "finished" : "active",
    seats: [0, 1].map((seat) => ({ player: player(seat), offline: false })),
    legal: game.end ? [] : legal,
    claim: game.end ? null : claim,
    score: rules === MANGALA ? storesOf(position.board) : null,
    clock: control && {
      ...control,
      gifts: false,
      remaining_ms: game.remaining_ms,
      starts_at: clockRuns(sitting, turn) ? game.turn_at : null,
      after_moves_ms: game.after_moves_ms,
    },
    outcome: game.end && { ...game.end, at: 0, annulled: false, note: "" },
  };
}
