/** Which of the kept puzzles comes next. */

/** @typedef {import("../puzzles/table.js").Puzzle & {rating: number, themes: string[]}} Kept */

const EASIER_BY = 50;
const DRAWN_FROM = 6;

/**
 * A new one near the player's rating, then those that they missed, and then any.
 * @param {Kept[]} puzzles
 * @param {import("./progress.js").Standing} standing
 * @param {string} lastId
 */
export function nextPuzzle(puzzles, { rating, tries }, lastId) {
  const others = puzzles.filter(({ id }) => id !== lastId);
  const fresh = others.filter(({ id }) => !(id in tries));
  const unsolved = fresh.length ? fresh : others.filter(({ id }) => !tries[id]);
  const distance = (/** @type {Kept} */ each) => Math.abs(each.rating - rating + EASIER_BY);
  const nearest = unsolved.sort((a, b) => distance(a) - distance(b)).slice(0, DRAWN_FROM);
  const choice = nearest.length ? nearest : others;
  return choice[Math.floor(Math.random() * choice.length)];
}
