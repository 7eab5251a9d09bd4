/** Whose progress this is. Kept pages are nobody's, so the device has to know. */

import { PUPIL, readCookie, recall, tellServer } from "../site/storage.js";
import { discard, shelve, shelved } from "./shelf.js";

/** Someone who borrows the device from whoever is signed in. Nothing of theirs is sent. */
export const BORROWER = 0;
const COOKIE = "mangala1_pupil";
const AT_FIRST = readCookie(COOKIE);

/** @returns {number | null} A player's id, or null while nobody is signed in. */
export function owner() {
  return PUPIL ? Number(PUPIL) : (Object(recall("lessons kept")).player ?? null);
}

/** Whether another tab has put someone else at this device since the page opened. */
export function hasChangedHands() {
  return readCookie(COOKIE) !== AT_FIRST;
}

/**
 * A borrower gets empty records, as a pupil does. The next page from the server ends the loan.
 * @param {string} name Of whoever lends it.
 */
export function lend(name) {
  for (const [key] of shelved(`pupil.${BORROWER}.`)) discard(key);
  shelve(`pupil.${BORROWER}.lender`, { name, pupil: PUPIL });
  tellServer("pupil", String(BORROWER));
}

/** @returns {{name?: string, pupil?: string}} */
export function lender() {
  return Object(recall("lender"));
}

export function giveBack() {
  const { pupil } = lender();
  // Only for this visit, since the page can't tell when the pupil's sign-in runs out.
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP
  document.cookie = `${COOKIE}=${pupil ?? "; max-age=0"}; path=/; samesite=lax`;
}
