/** Which game Watch features. */

/** @type {import("../game/listing.js").Summary} For a site where no game has been played yet. */
export const EXAMPLE = {
  id: "",
  players: [],
  time_control: null,
  starter: 0,
  moves: [..."436164653652143546362613461652556345425652662323"],
  score: [26, 22],
  outcome: { ending: "played_out", winner: 0, reason: "", at: 0, annulled: false, note: "" },
};

/**
 * A live game if there is one; otherwise the notable ones take turns.
 * @param {import("../game/listing.js").Listing} listing
 * @param {string | null} after The game that has just been shown.
 */
export function toFeature({ live, notable }, after) {
  const next = notable.findIndex(({ id }) => id === after) + 1;
  return live.find(({ id }) => id !== after) ?? notable[next] ?? notable[0] ?? EXAMPLE;
}
