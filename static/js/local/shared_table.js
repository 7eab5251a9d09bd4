/** What the game page adds for two opponents of a tournament or a class at one device. */

import { RANK } from "../game/notice.js";
import { find } from "../site/dom.js";
import { gettext, ngettext } from "../site/i18n.js";
import { mountEnding } from "./ending.js";
import { mountFacing } from "./facing.js";

/**
 * @param {import("../game/page.js").GamePage} page
 * @param {import("./shared.js").SharedGame} game
 */
export function mountSharedTable(page, game) {
  page.board.orient(game.ownSeat);
  mountFacing(page);
  mountEnding(page);
  // A finished game's buttons need its place.
  page.onDraw(() => (find("#facing").hidden = !game.playing));
  page.notices.add(RANK.urgent, () => {
    if (!game.cutOff || !game.playsOn || !game.playing) return null;
    const advice =
      game.state.turn === null
        ? gettext("No connection. Keep this page open until the result is in.")
        : gettext("No connection. Play on: the moves are kept.");
    const count = ngettext("%(count)s is waiting.", "%(count)s are waiting.", game.waiting);
    return { key: advice, text: game.waiting ? `${advice} ${count}` : advice, tone: "warning" };
  });
}
