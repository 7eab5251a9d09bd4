/** A page that keeps itself up to date says so when it can't. */

import { find, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";

// A socket also closes when its page is left, or its player signs in.
const GRACE_MS = 2000;

/** @param {import("../site/connection.js").Connection} connection */
export function warnWhenStale(connection) {
  const draw = () => setText(find("#stale"), connection.lost ? gettext("Reconnecting…") : "");
  connection.on("disconnected", () => setTimeout(draw, GRACE_MS));
  connection.on("connected", draw);
}
