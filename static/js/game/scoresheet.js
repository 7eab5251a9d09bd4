/**
 * Moves are numbered as in chess, in all four games: move 3 is each player's third turn.
 * A turn of Mangala may have several sowings, and they share its number.
 */

import { element } from "../site/dom.js";

/**
 * @param {Array<{effects: Array<{seat: number}>}>} frames The start, then one for each ply.
 * @returns {number[]} For each frame, the number of the move that led to it; 0 for the start.
 */
export function moveNumbers(frames) {
  const movers = frames.map(({ effects }) => effects[0]?.seat);
  let number = 0;
  return movers.map((seat, ply) => {
    if (ply > 0 && seat === movers[1] && seat !== movers[ply - 1]) number += 1;
    return number;
  });
}

/**
 * Adds the next ply to a list that has a row for each number, and in it a cell for each turn.
 * @param {HTMLElement} list
 * @param {number} number
 * @param {number} seat Who moved.
 * @param {HTMLElement} chip
 */
export function writeDown(list, number, seat, chip) {
  const row =
    list.children[number - 1] ??
    list.appendChild(element("li", {}, element("span", { class: "move-number" }, `${number}.`)));
  const cell =
    row.querySelector(`.turn.seat-${seat}`) ??
    row.appendChild(element("span", { class: `turn seat-${seat}` }));
  cell.append(chip);
}

/**
 * Marks the row of the move that is on show.
 * @param {Element} list
 */
export function markCurrentRow(list) {
  list.querySelector("li.current")?.classList.remove("current");
  list.querySelector("[aria-current=true]")?.closest("li")?.classList.add("current");
}
