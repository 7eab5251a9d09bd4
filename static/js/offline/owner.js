/** Whose progress this is. Kept pages are nobody's, so the device has to know. */

import { PUPIL, readCookie, recall, tellServer } from "../site/storage.js";
import { discard, shelve, shelved } from "./shelf.js";

/** Someone who borrows the device from whoever is signed in. Nothing of theirs is sent. */
export const BORROWER = 0;
const COOKIE = "mangala1_pupil";
// As long as a pupil's sign-in, so that their name does not stay on a class's tablet.
const LOAN_MS = 12 * 60 * 60 * 1000;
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
  shelve(`pupil.${BORROWER}.lender`, { name, pupil: PUPIL, until: Date.now() + LOAN_MS });
  if (PUPIL) putPupil(String(BORROWER), Date.now() + LOAN_MS);
  else tellServer("pupil", String(BORROWER));
}

/** @returns {{name?: string, pupil?: string, until?: number}} */
export function lender() {
  return Object(recall("lender"));
}

export function giveBack() {
  const { pupil = "", until = 0 } = lender();
  putPupil(pupil, pupil ? until : 0);
}

/** @type {(id: string, untilMs: number) => void} */
function putPupil(id, untilMs) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP
  document.cookie = `${COOKIE}=${id}; expires=${new Date(untilMs).toUTCString()}; path=/; samesite=lax`;
}
