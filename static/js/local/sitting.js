/**
 * A sitting is all that two players at one device have played with one choice of settings.
 * These functions change it, and know nothing of the page. Its moments are in its own time,
 * `time_ms`, which stands still whenever nobody can play.
 */

/**
 * @typedef {{initial_ms: number, increment_ms: number, per_move: boolean, extra_ms: number[]}} Control
 * @typedef {object} Settings
 * @property {string} rules
 * @property {string[]} names By seat. An empty one is shown as the seat's colour.
 * @property {string} clock As the API spells it, or "none".
 * @property {Control | null} control
 * @property {number} sets
 * @property {number | null} starter Of the first game. Null is by lot.
 * @property {{seat: number, level: string} | null} bot
 * @property {number[]} [set_up] Mangala's first board, if it is not the usual one.
 *
 * @typedef {{winner: number | null, reason: string}} Verdict
 * @typedef {Verdict & {ending: string}} End
 * A frame, and what the rules say of its position.
 * @typedef {object} Step
 * @property {{side: number | null, board: any}} position
 * @property {Array<{seat: number}>} effects
 * @property {string[]} legal
 * @property {string | null} claim
 * @property {Verdict | null} outcome
 * @property {Verdict[]} time_outs What follows if a seat's time runs out here.
 *
 * @typedef {{starter: number, moves: string[], end: End | null, score: number[] | null}} Played
 * @typedef {object} Progress
 * @property {number[]} movers The seat that made each move.
 * @property {number[]} after_moves_ms What each move left its player.
 * @property {number[]} remaining_ms
 * @property {number} turn_at When the time of the player to move begins to fall.
 * @property {number[]} take_backs
 * @property {number | null} kept_by The player who has it in their history.
 *
 * @typedef {object} Sitting
 * @property {number} format
 * @property {string} id
 * @property {Settings} settings
 * @property {Played[]} earlier
 * @property {Played & Progress} game
 * @property {Step[] | null} steps For a game whose rules are on the server.
 * @property {number} time_ms
 * @property {boolean} paused
 */

export const FORMAT = 1;
// As in games/clock.py.
const ANIMATION_ALLOWANCE_MS = 1500;

/**
 * @param {Settings} settings
 * @param {number} starter
 * @returns {Sitting}
 */
export function newSitting(settings, starter) {
  const id = Math.random().toString(36).slice(2);
  const game = newGame(settings, starter);
  return {
    format: FORMAT,
    id,
    settings,
    earlier: [],
    game,
    steps: null,
    time_ms: 0,
    paused: false,
  };
}

/** @type {(settings: Settings, starter: number) => Sitting["game"]} */
function newGame(settings, starter) {
  return {
    ...{ starter, moves: [], end: null, score: null, movers: [], after_moves_ms: [] },
    remaining_ms: [0, 1].map((seat) => fullMs(settings, seat)),
    ...{ turn_at: 0, take_backs: [0, 0], kept_by: null },
  };
}

/** @type {(settings: Settings, seat: number) => number} */
function fullMs({ control }, seat) {
  return control ? control.initial_ms + control.extra_ms[seat] : 0;
}

/**
 * Clocks start once each side has moved, and a bot's never does.
 * @type {(sitting: Sitting, turn: number | null) => boolean}
 */
export function clockRuns({ settings, game }, turn) {
  const begun = game.movers.includes(0) && game.movers.includes(1);
  return settings.control !== null && begun && !game.end && turn !== settings.bot?.seat;
}

/**
 * The time that the player to move has left.
 * @type {(sitting: Sitting, turn: number) => number}
 */
export function leftMs(sitting, turn) {
  const { game, time_ms: nowMs } = sitting;
  const spentMs = clockRuns(sitting, turn) ? Math.max(0, nowMs - game.turn_at) : 0;
  return Math.max(0, Math.round(game.remaining_ms[turn] - spentMs));
}

/** @type {(sitting: Sitting, seat: number, move: string) => void} */
export function addMove(sitting, seat, move) {
  const { game, settings } = sitting;
  if (settings.control && clockRuns(sitting, seat)) {
    game.remaining_ms[seat] = settings.control.per_move
      ? fullMs(settings, seat)
      : leftMs(sitting, seat) + settings.control.increment_ms;
  }
  game.moves = [...game.moves, move];
  game.movers.push(seat);
  game.after_moves_ms.push(game.remaining_ms[seat]);
  game.turn_at = sitting.time_ms + ANIMATION_ALLOWANCE_MS;
}

/**
 * The last move that a person made, counted from 0; -1 if there is none.
 * @param {Sitting} sitting
 */
export function plyToTakeBack({ game, settings: { bot } }) {
  return bot ? game.movers.lastIndexOf(1 - bot.seat) : game.moves.length - 1;
}

/**
 * The clocks go back too, so that taking back gains no increment.
 * @param {Sitting} sitting
 */
export function takeBack(sitting) {
  const { game, settings } = sitting;
  const ply = plyToTakeBack(sitting);
  game.take_backs[game.movers[ply]] += 1;
  game.moves = game.moves.slice(0, ply);
  game.movers.length = game.after_moves_ms.length = ply;
  game.remaining_ms = [0, 1].map(
    (seat) => game.after_moves_ms[game.movers.lastIndexOf(seat)] ?? fullMs(settings, seat),
  );
  game.turn_at = sitting.time_ms + ANIMATION_ALLOWANCE_MS;
  sitting.steps = sitting.steps?.slice(0, ply + 1) ?? null;
}

/** @type {(sitting: Sitting, turn: number | null, end: End, score: number[] | null) => void} */
export function finish(sitting, turn, end, score) {
  if (turn !== null) sitting.game.remaining_ms[turn] = leftMs(sitting, turn);
  Object.assign(sitting.game, { end, score });
  sitting.paused = false;
}

/**
 * The next set, or a rematch. The other player starts it, unless the board was set up for one.
 * @param {Sitting} sitting
 */
export function goOn(sitting) {
  const { starter, moves, end, score } = sitting.game;
  const newMatch = sitting.settings.sets > 1 && standing(sitting).decided;
  sitting.earlier = newMatch ? [] : [...sitting.earlier, { starter, moves, end, score }];
  sitting.game = newGame(sitting.settings, sitting.settings.set_up ? starter : 1 - starter);
}

/**
 * The score of the match or the series. The twin of series/scoring.py.
 * @param {Sitting} sitting
 */
export function standing({ earlier, game, settings: { sets } }) {
  const winners = [...earlier, game].flatMap(({ end }) => (end ? [end.winner] : []));
  const count = (/** @type {number | null} */ who) => winners.filter((won) => won === who).length;
  const score = [0, 1].map((seat) => count(seat) + count(null) / 2);
  const lead = (/** @type {number} */ seat) => score[seat] - score[1 - seat];
  const left = sets - winners.length;
  const decided = left <= 0 || Math.abs(lead(0)) > left;
  return {
    score,
    decided,
    leader: [0, 1].find((seat) => lead(seat) > 0) ?? null,
    matchPoint: [0, 1].filter((seat) => !decided && lead(seat) + 1 > left - 1),
  };
}
