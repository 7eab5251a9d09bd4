/** What every page runs. */

import { mountRequestBanner } from "../series/banner.js";
import { startShell } from "../site/shell.js";

export function startPage() {
  const connection = startShell();
  mountRequestBanner(connection);
  // Plain HTTP has no workers, and a browser that blocks storage refuses them.
  addEventListener("load", () => navigator.serviceWorker?.register("/worker.js").catch(() => {}));
  return connection;
}
