/** Moves that the server has not confirmed, kept so that closing the browser doesn't lose them. */

import { recall, remember } from "../site/storage.js";

/** @typedef {{ply: number, move: string}} Unsent */

/** @returns {Record<string, Unsent | undefined>} */
function all() {
  return Object(recall("unsent"));
}

/** @param {string} gameId */
export function unsentMove(gameId) {
  return all()[gameId];
}

/**
 * @param {string} gameId
 * @param {Unsent | null} move
 */
export function keepUnsent(gameId, move) {
  if (move || gameId in all()) remember("unsent", { ...all(), [gameId]: move ?? undefined });
}
