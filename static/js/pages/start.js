/** What every page runs. */

import { mountRequestBanner } from "../series/banner.js";
import { startShell } from "../site/shell.js";

export function startPage() {
  const connection = startShell();
  mountRequestBanner(connection);
  // Plain HTTP has no workers, and a browser that blocks storage refuses them.
  addEventListener("load", async () => {
    if (!(await navigator.serviceWorker?.register("/worker.js").catch(() => null))) return;
    // A worker that was still installing has not seen this page, or its language.
    (await navigator.serviceWorker.ready).active?.postMessage("check");
  });
  return connection;
}
