/** Keeps an event's page up to date. */

import { find } from "../site/dom.js";
import { LivePart } from "../site/live_part.js";
import { showBoards } from "./boards.js";
import { warnWhenStale } from "./stale.js";

const URGENT_MS = 150;
const POLL_MS = 4000;
// For each entrant, since they all hear the same news, and each asks for their own page.
const SPREAD_MS = { result: 150, round: 8 };

/** @param {import("../site/connection.js").Connection} connection */
export function followEvent(connection) {
  const live = new LivePart(find("#live"));
  const { dataset } = live.element;
  live.patient = !("urgent" in dataset);
  const watch = () => connection.send("watch_tournament", { code: dataset.key });
  let stage = "";
  warnWhenStale(connection);
  connection.whenConnected(watch);
  connection.on("tournament", ({ version, state, round, paused, closed }) => {
    const before = stage;
    stage = [state, round, paused, closed].join();
    if (version === Number(dataset.version)) return;
    // On screens, a player is called to their board by a message of its own.
    const hurry = stage !== before && (dataset.waiting !== "screens" || state !== "running");
    const spreadMs = SPREAD_MS[hurry ? "round" : "result"] * Number(dataset.players);
    live.refreshIn(URGENT_MS + ("urgent" in dataset ? 0 : spreadMs * (0.5 + Math.random())));
  });
  // Who is offline or has yet to move makes no new version.
  setInterval(() => "poll" in dataset && live.refreshIn(0), POLL_MS);
  if ("boards" in dataset) {
    connection.whenConnected(() => connection.send("watch_boards", { code: dataset.key }));
    showBoards(connection, live);
  }
  return live;
}
