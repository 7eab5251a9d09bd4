/** What every page runs. */

import { sendLeftBehind } from "../game/unsent.js";
import { mountWaiting } from "../leisure/waiting.js";
import { mountRequestBanner } from "../series/banner.js";
import { showLocalDates } from "../site/dates.js";
import { startShell } from "../site/shell.js";
import { recall } from "../site/storage.js";
import { keepLessons } from "../tutorial/progress.js";

/** @type {import("../site/connection.js").Connection | undefined} */
let started;

/** A page that is made of several scripts still has one socket. */
export function startPage() {
  if (started) return started;
  const connection = startShell();
  started = connection;
  showLocalDates();
  mountWaiting(connection);
  mountRequestBanner(connection);
  followSearch(connection);
  sendLeftBehind(connection);
  if (Object.keys(Object(recall("unsent-shared"))).length) {
    import("./shared_moves.js").then((m) => m.sendSharedMoves(connection));
  }
  keepLessons(connection);
  // Plain HTTP has no workers, and a browser that blocks storage refuses them.
  addEventListener("load", async () => {
    const workers = navigator.serviceWorker;
    const served = workers?.controller;
    if (!(await workers?.register("/worker.js").catch(() => null))) return;
    const { active } = await workers.ready;
    // A worker that was still installing has not seen this page, or its language.
    if (active !== served) active?.postMessage("check");
    if (location.pathname.startsWith("/game")) return;
    (await import("../offline/delivery.js").catch(() => null))?.deliverProgress(connection);
  });
  return connection;
}

/**
 * Few pages have a search behind them, so its script is fetched when one does.
 * @param {import("../site/connection.js").Connection} connection
 */
function followSearch(connection) {
  /** @type {Promise<(playing: any) => void> | undefined} */
  let mounted;
  connection.on("playing", async (playing) => {
    if (playing.search) mounted ??= import("./searching.js").then((m) => m.mountSearch(connection));
    (await mounted)?.(playing);
  });
}
