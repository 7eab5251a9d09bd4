/**
 * What only a match or a spectator needs. Their scripts run before the game's, and fill this in.
 * A late import could miss the first news, or let a set's result be told as a plain game's.
 * @type {{
 *   MatchCard?: typeof import("./match.js").MatchCard,
 *   Follower?: typeof import("./follow.js").Follower,
 * }}
 */
export const extras = {};
