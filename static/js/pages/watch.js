import { drawListing, followListing } from "../game/listing.js";
import { find, pageData, setText } from "../site/dom.js";
import { ngettext } from "../site/i18n.js";
import { Featured } from "../watch/featured.js";
import { startPage } from "./start.js";

const connection = startPage();
/** @type {import("../game/listing.js").Listing} */
let listing = pageData("listing");
const featured = new Featured(connection, listing, drawTheRest);

function drawTheRest() {
  const { live, live_count: count, finished, notable } = listing;
  const others = live.filter(({ id }) => id !== featured.game.id);
  const shelves = { live: others, notable, finished: notable.length ? [] : finished };
  for (const [name, games] of Object.entries(shelves)) {
    drawListing(find(`#${name}`), games);
    find(`#${name}-shelf`).hidden = games.length === 0;
  }
  setText(find("#live-count"), ngettext("%(count)s live game", "%(count)s live games", count));
  find("#live-count").hidden = count === 0;
  find("#no-games").hidden = count > 0;
  find("#only-game").hidden = count === 0 || others.length > 0;
}

followListing(connection, listing, (news) => {
  listing = news;
  featured.update(listing);
  drawTheRest();
});
