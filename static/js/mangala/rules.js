/**
 * The rules of Mangala, the twin of games/rules/mangala.py.
 * Holes 0-5 are seat 0's pits and 6 its store; 7-12 are seat 1's pits and 13 its store.
 */

/**
 * @typedef {{board: number[], side: number | null}} Position
 * @typedef {{type: "sown", seat: number, source: number, holes: number[]}} Sown
 * @typedef {object} Taken
 * @property {"even_capture" | "empty_capture" | "swept"} type
 * @property {number} seat
 * @property {number[]} holes
 * @property {number} stones
 * @typedef {Sown | Taken | {type: "extra_turn", seat: number}} Effect
 */

const PITS = [1, 2, 3, 4, 5, 6];
export const HOLES = 14;

/** @param {number} seat */
export const storeOf = (seat) => seat * 7 + 6;
/** @param {number} hole */
export const ownerOf = (hole) => (hole < 7 ? 0 : 1);
/** @param {number} hole */
export const isStore = (hole) => hole % 7 === 6;
/** @param {number} hole */
export const pitOf = (hole) => (hole % 7) + 1;
/** @type {(seat: number, pit: number) => number} */
export const holeOf = (seat, pit) => seat * 7 + pit - 1;

/**
 * @param {number} starter
 * @returns {Position}
 */
export function start(starter) {
  return { board: [4, 4, 4, 4, 4, 4, 0, 4, 4, 4, 4, 4, 4, 0], side: starter };
}

/** @param {Position} position */
export function legalPits({ board, side }) {
  return side === null ? [] : PITS.filter((pit) => board[holeOf(side, pit)] > 0);
}

/**
 * The holes that a pit's stones would fall into, in order.
 * @param {number[]} board
 * @param {number} source
 */
export function sowingPath(board, source) {
  const skipped = storeOf(1 - ownerOf(source));
  const holes = [];
  // The first stone goes back into its pit, unless it is the only one.
  let hole = board[source] === 1 ? source + 1 : source;
  for (; holes.length < board[source]; hole = (hole + 1) % HOLES) {
    if (hole !== skipped) holes.push(hole);
  }
  return holes;
}

/**
 * @param {Position} position
 * @param {number} pit
 * @returns {{position: Position, effects: [Sown, ...Effect[]]}}
 */
export function play(position, pit) {
  const seat = position.side;
  if (seat === null || !legalPits(position).includes(pit)) throw new RangeError("Illegal move");
  const board = [...position.board];
  const source = holeOf(seat, pit);
  const holes = sowingPath(board, source);
  board[source] = 0;
  for (const hole of holes) board[hole] += 1;

  /** @type {[Sown, ...Effect[]]} */
  const effects = [{ type: "sown", seat, source, holes }];
  const last = holes[holes.length - 1];
  if (!isStore(last) && ownerOf(last) !== seat && board[last] % 2 === 0) {
    effects.push(take(board, "even_capture", seat, [last]));
  } else if (!isStore(last) && ownerOf(last) === seat && board[last] === 1 && board[12 - last]) {
    effects.push(take(board, "empty_capture", seat, [last, 12 - last]));
  }

  const emptied = [0, 1].find((side) => legalPits({ board, side }).length === 0);
  if (emptied !== undefined) {
    const rest = legalPits({ board, side: 1 - emptied }).map((each) => holeOf(1 - emptied, each));
    if (rest.length) effects.push(take(board, "swept", emptied, rest));
    return { position: { board, side: null }, effects };
  }
  if (isStore(last)) effects.push({ type: "extra_turn", seat });
  return { position: { board, side: isStore(last) ? seat : 1 - seat }, effects };
}

/**
 * @param {number[]} board
 * @param {Taken["type"]} type
 * @param {number} seat
 * @param {number[]} holes
 * @returns {Taken}
 */
function take(board, type, seat, holes) {
  const stones = holes.reduce((sum, hole) => sum + board[hole], 0);
  for (const hole of holes) board[hole] = 0;
  board[storeOf(seat)] += stones;
  return { type, seat, holes, stones };
}
