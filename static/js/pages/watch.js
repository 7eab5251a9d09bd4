import { drawListing, followListing } from "../game/listing.js";
import { find, pageData, setText } from "../site/dom.js";
import { ngettext } from "../site/i18n.js";
import { startPage } from "./start.js";

followListing(startPage(), pageData("listing"), ({ live, live_count: count, finished }) => {
  drawListing(find("#live"), live);
  drawListing(find("#finished"), finished);
  setText(find("#live-count"), ngettext("%(count)s live game", "%(count)s live games", count));
  find("#live-count").hidden = count === 0;
  find("#no-games").hidden = count > 0;
  find("#recent").hidden = finished.length === 0;
});
