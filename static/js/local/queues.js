/** The moves that two players made at one device, and that the server has yet to confirm. */

import { UNDELIVERED } from "../game/unsent.js";
import { recall, remember } from "../site/storage.js";

/** @typedef {{ply: number, moves: string[]}} Queue The moves from that ply on. */

const KEY = "unsent-shared";
// These too say nothing against the move itself.
export const CAN_WAIT = [...UNDELIVERED, "game_paused", "not_shared", "not_a_player"];

/** @returns {Record<string, Queue | undefined>} */
export const allQueues = () => Object(recall(KEY));

/** @type {(gameId: string, queue: Queue) => void} */
export function keepQueue(gameId, queue) {
  remember(KEY, { ...allQueues(), [gameId]: queue.moves.length ? queue : undefined });
}
