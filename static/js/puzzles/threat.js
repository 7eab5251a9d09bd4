import { legalPits, ownerOf, pitOf, play } from "../mangala/rules.js";

/**
 * The most that the opponent could capture with one sowing, if it were their move.
 * @param {import("../mangala/rules.js").Position["board"]} board
 * @returns {{pit: number, count: number} | undefined} The pit is the solver's.
 */
export function threatOn(board) {
  const theirs = { board, side: 1 };
  const captures = legalPits(theirs)
    .flatMap((pit) => play(theirs, pit).effects)
    .flatMap((effect) => ("stones" in effect && effect.type !== "swept" ? [effect] : []))
    .map(({ holes, stones }) => ({
      pit: pitOf(holes.find((hole) => ownerOf(hole) === 0) ?? 0),
      count: stones,
    }));
  return captures.sort((a, b) => b.count - a.count)[0];
}
