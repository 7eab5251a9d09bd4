/** The players' ratings beside their names, and on the result card what the game changed. */

import { find, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";

/**
 * @typedef {{rating: number, provisional: boolean, change: number | null}} Rating
 * @typedef {Rating & {still_provisional?: boolean} | null} Seat
 */

/** @param {import("../game/page.js").GamePage} page */
export function mountRatings(page) {
  const { game, board, card } = page;
  /** @type {Seat[]} */
  let seats = [];
  /** @type {string | null} What was last asked about. */
  let asked = null;
  game.connection.on("connected", () => {
    asked = null;
  });
  game.connection.on("ratings", (message) => {
    if (message.game === game.state.id) seats = message.seats;
    page.draw();
  });

  page.onDraw(() => {
    const { id, rated, outcome } = game.state;
    const facts = `${rated} ${outcome?.annulled}`;
    if (asked !== facts && game.connection.connected) {
      asked = facts;
      game.connection.send("read_ratings", { game: id });
    }
    const columns = card.dialog.querySelectorAll(".column");
    for (const [place, seat] of [board.bottom, 1 - board.bottom].entries()) {
      const found = seats[seat];
      const before = found ? `${found.rating}${found.provisional ? "?" : ""}` : "";
      setText(find(`${place ? "#far-seat" : "#near-seat"} .seat-rating`), before);
      const line = columns[place]?.querySelector(".rating");
      if (line) setText(line, changeText(found));
    }
  });
}

/** @param {Seat} seat */
function changeText(seat) {
  if (!seat || seat.change === null) return "";
  const change = `${seat.change < 0 ? "−" : "+"}${Math.abs(seat.change)}`;
  const rating = `${seat.rating + seat.change}${seat.still_provisional ? "?" : ""}`;
  return gettext("Rating %(rating)s (%(change)s)", { rating, change });
}
