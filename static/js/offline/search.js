/**
 * Alpha-beta, deepened until its plies or its nodes run out. It is the twin of bots/search.py, node
 * for node: the server checks a game by choosing the bot's moves again.
 * A value is what the side to move will still gain on the other, in `STONE`ths of a stone.
 */

import { holeOf, legalPits, play, storeOf } from "../mangala/rules.js";

/**
 * @typedef {import("../mangala/rules.js").Position} Position
 * @typedef {{pit: number, position: Position, gain: number, again: boolean}} Move
 * @typedef {{rows: string, low: number, high: number, plies: number, pit: number}} Entry
 */

export const STONE = 16;
const INFINITY = 10_000;
const TEMPO = 24;
const IN_OWN_ROW = 4;
const MOST_ENTRIES = 1 << 17;
const TO_THE_END = 1000;
const WORD = 2 ** 32;

// What one stone in each pit adds to the server's 64-bit hash, as its high and low words.
const HASHES = [0x2545f4914f6cdd1dn, 0x5851f42d4c957f2dn].flatMap((factor) =>
  [0n, 8n, 16n, 24n, 32n, 40n].map((shift) =>
    [32n, 0n].map((word) => Number(BigInt.asUintN(32, (factor << shift) >> word))),
  ),
);

/**
 * @param {Position} from One that is not over.
 * @param {number} pit
 * @returns {Move} Its gain is the change in the store difference.
 */
export function moveOf(from, pit) {
  const side = Number(from.side);
  const { position } = play(from, pit);
  const lead = (/** @type {Position} */ { board }) =>
    board[storeOf(side)] - board[storeOf(1 - side)];
  return { pit, position, gain: lead(position) - lead(from), again: position.side === side };
}

/**
 * The move whose value plus bonus is highest. The earliest wins a tie.
 * @param {Array<Move & {bonus: number}>} candidates
 * @param {number} plies
 * @param {number} nodes
 */
export function search(candidates, plies, nodes) {
  const moves = [...candidates];
  const tree = new Tree(nodes);
  for (let depth = 1; depth <= plies; depth++) {
    tree.estimates = 0;
    let best = -INFINITY;
    for (const move of [...moves]) {
      const alpha = best - move.bonus;
      const value = tree.valueOfMove(move, depth, alpha, INFINITY);
      // The last depth's choice went first, so whatever has displaced it is better.
      if (tree.nodesLeft < 0) return moves[0];
      if (value > alpha) {
        best = value + move.bonus;
        moves.unshift(...moves.splice(moves.indexOf(move), 1));
      }
    }
    if (!tree.estimates) break;
  }
  return moves[0];
}

class Tree {
  nodesLeft;
  /** How many values so far rest on a guess. */
  estimates = 0;
  /** @type {Map<number, Entry>} */
  #table = new Map();
  #slots;

  /** @param {number} nodes */
  constructor(nodes) {
    this.nodesLeft = nodes;
    this.#slots = Math.min(MOST_ENTRIES, 2 ** (32 - Math.clz32(nodes)));
  }

  /**
   * Outside the window it is only a bound, and it means nothing once the nodes have run out.
   * @type {(move: Move, plies: number, alpha: number, beta: number) => number}
   */
  valueOfMove({ position, gain, again }, plies, alpha, beta) {
    this.nodesLeft -= 1;
    const won = gain * STONE;
    if (position.side === null) return won;
    if (again) return won + this.#valueOfTurn(position, plies - 1, alpha - won, beta - won);
    return won - this.#valueOfTurn(position, plies - 1, won - beta, won - alpha);
  }

  /** @type {(position: Position, plies: number, alpha: number, beta: number) => number} */
  #valueOfTurn(position, plies, alpha, beta) {
    const stones = rowsOf(position);
    if (plies === 0) {
      this.estimates += 1;
      return TEMPO + IN_OWN_ROW * stones.reduce((sum, n, at) => sum + (at < 6 ? n : -n), 0);
    }
    const [slot, rows] = [hashOf(stones) & (this.#slots - 1), String.fromCharCode(...stones)];
    const entry = this.#table.get(slot);
    const known = entry?.rows === rows ? entry : null;
    if (known && known.plies >= plies) {
      const { low, high } = known;
      if (low >= beta || high <= alpha || low === high) {
        if (known.plies !== TO_THE_END) this.estimates += 1;
        return low >= beta ? low : high;
      }
    }
    const estimates = this.estimates;
    let [best, pit] = [-INFINITY, 0];
    for (const move of orderedMoves(position, known?.pit)) {
      const value = this.valueOfMove(move, plies, Math.max(alpha, best), beta);
      if (this.nodesLeft < 0) return 0;
      if (value > best) [best, pit] = [value, move.pit];
      if (best >= beta) break;
    }
    this.#table.set(slot, {
      rows,
      pit,
      low: best > alpha ? best : -INFINITY,
      high: best < beta ? best : INFINITY,
      plies: this.estimates === estimates ? TO_THE_END : plies,
    });
    return best;
  }
}

/** @param {Position} position The mover's six pits, and then the other's. */
function rowsOf({ board, side }) {
  const [mine, theirs] = [holeOf(Number(side), 1), holeOf(1 - Number(side), 1)];
  return board.slice(mine, mine + 6).concat(board.slice(theirs, theirs + 6));
}

/** @param {number[]} stones Bits 46 and up of their hash. */
function hashOf(stones) {
  let [high, low] = [0, 0];
  for (let at = 0; at < stones.length; at++) {
    high += stones[at] * HASHES[at][0];
    low += stones[at] * HASHES[at][1];
  }
  return (high + Math.floor(low / WORD)) >>> 14;
}

/**
 * `first`, then extra turns from the right, which keep the others intact, then by gain.
 * @param {Position} position
 * @param {number | undefined} first
 */
function orderedMoves(position, first) {
  const promise = (/** @type {Move} */ { pit, again, gain }) =>
    pit === first ? 31 : again ? 30 : 1 + Math.max(0, Math.min(gain, 28));
  const moves = legalPits(position).map((pit) => moveOf(position, pit));
  return moves.sort((a, b) => promise(b) - promise(a) || b.pit - a.pit);
}
