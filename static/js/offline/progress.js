/** How far the device's player has come: what the server last said, and what it has yet to hear. */

import { recall, remember } from "../site/storage.js";
import { BORROWER, owner } from "./owner.js";
import { shelve, shelved } from "./shelf.js";

/**
 * @typedef {{kind: "puzzle", puzzle: string, moves: string, slipped: boolean, solved: boolean}} Try
 * @typedef {object} Win
 * @property {"win"} kind
 * @property {string} level
 * @property {number} strength
 * @property {number} seed
 * @property {number} starter
 * @property {string} moves
 * @typedef {(Try | Win) & {owner: number | null}} Deed
 * @typedef {object} Standing See mangala_site/offline/progress.py.
 * @property {number | null} player
 * @property {string} kind
 * @property {string} name
 * @property {number} rating
 * @property {Record<string, boolean>} tries By puzzle, whether it has been solved.
 * @property {string[]} beaten
 * @property {number} [askedAt] By the device's clock, in milliseconds.
 */

export const OUTBOX = "outbox.";
/** @type {Standing} */
const NEWCOMER = { player: null, kind: "", name: "", rating: 700, tries: {}, beaten: [] };
// Rough, and only to choose the next puzzle. The server works out the rating.
const RATING_STEP = 30;

/**
 * Fires "progress" on the window.
 * @param {Try | Win} deed
 */
export function record(deed) {
  const whose = owner();
  if (whose === BORROWER) remember("standing", after(standing(), [deed]));
  else {
    // After the last one, even if the device's time has been set back.
    const last = Number(shelved(OUTBOX).pop()?.[0].split(".")[1]) || 0;
    const place = String(Math.max(Date.now(), last + 1)).padStart(15, "0");
    shelve(`${OUTBOX}${place}.${Math.random()}`, { ...deed, owner: whose });
  }
  dispatchEvent(new Event("progress"));
}

/** @returns {Standing} As the server last told it, if that was of this player. */
export function told() {
  const stored = { ...NEWCOMER, ...Object(recall("standing")) };
  // A page hears only later of a guest who was made for its progress.
  const theirs = stored.player === owner() || (owner() === null && stored.kind === "guest");
  return theirs ? stored : { ...NEWCOMER, player: owner() };
}

/** @returns {Deed[]} This player's, which have not reached the server. */
export function waiting() {
  const owners = [owner(), told().player];
  return shelved(OUTBOX).flatMap(([, deed]) => (owners.includes(deed.owner) ? [deed] : []));
}

export function standing() {
  return after(told(), waiting());
}

/**
 * Counting a deed again changes nothing.
 * @param {Standing} before
 * @param {Array<Try | Win>} deeds
 */
export function after(before, deeds) {
  const now = { ...before, tries: { ...before.tries }, beaten: [...before.beaten] };
  for (const deed of deeds) {
    if (deed.kind === "win" && !now.beaten.includes(deed.level)) now.beaten.push(deed.level);
    if (deed.kind !== "puzzle") continue;
    if (!(deed.puzzle in now.tries)) now.rating += deed.slipped ? -RATING_STEP : RATING_STEP;
    now.tries[deed.puzzle] ||= deed.solved;
  }
  return now;
}
