/** What every page runs. */

import { mountRequestBanner } from "../series/banner.js";
import { startShell } from "../site/shell.js";

export function startPage() {
  const connection = startShell();
  mountRequestBanner(connection);
  return connection;
}
