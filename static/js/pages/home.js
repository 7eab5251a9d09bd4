import { drawListing, followListing } from "../game/listing.js";
import { mountPicture } from "../mangala/board.js";
import { framesOf } from "../mangala/frames.js";
import { find, pageData, setText } from "../site/dom.js";
import { mountWelcome } from "../tutorial/welcome.js";
import { startPage } from "./start.js";

const SHOWN = 3;

mountWelcome();

const level = /** @type {HTMLSelectElement} */ (find("[name=level]"));
const describeBot = () => setText(find("#about-bot"), level.selectedOptions[0].dataset.about ?? "");
level.addEventListener("change", describeBot);
describeBot();
const opening = framesOf(0, [..."46425314"]);
mountPicture(find("#hero-board"), { ...opening[opening.length - 1], turn: [] });

followListing(startPage(), pageData("listing"), ({ live, finished }) => {
  const games = [...live, ...finished].slice(0, SHOWN);
  drawListing(find("#games"), games);
  find("#no-games").hidden = games.length > 0;
});
