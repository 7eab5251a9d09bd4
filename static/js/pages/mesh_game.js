/** What a game's page adds when the opponent is a mesh player. */

import { RANK } from "../game/notice.js";
import { Delivery } from "../mesh/delivery.js";
import { refusalText } from "../site/refusals.js";

/** @param {import("../game/page.js").GamePage} page */
export function mountMesh(page) {
  const { game, notices } = page;
  if (game.seat === null) return;
  const delivery = new Delivery(game.connection, game.state.id, {
    changed: () => page.draw(),
    refused: (code) => notices.flash(refusalText(code)),
  });
  page.onwardDelivery = () => delivery.status;
  // What can be put right comes first. The rest gives way to a claim, an offer or the result.
  notices.add(RANK.urgent, () =>
    delivery.trouble?.choices ? delivery.trouble : delivery.difference,
  );
  notices.add(RANK.commentary, () =>
    game.playing && !delivery.trouble?.choices ? delivery.trouble : null,
  );
}
