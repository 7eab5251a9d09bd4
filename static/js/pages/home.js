import { drawListing, followListing } from "../game/listing.js";
import { mangala } from "../mangala/kit.js";
import { find, pageData, setText } from "../site/dom.js";
import { mountWelcome } from "../tutorial/welcome.js";
import { startPage } from "./start.js";

const SHOWN = 3;

mountWelcome();

const level = /** @type {HTMLSelectElement} */ (find("[name=level]"));
const describeBot = () => setText(find("#about-bot"), level.selectedOptions[0].dataset.about ?? "");
level.addEventListener("change", describeBot);
describeBot();
mangala.mountPicture(find("#hero-board"), mangala.sample, 0);

followListing(startPage(), pageData("listing"), ({ live, finished }) => {
  const games = [...live, ...finished].slice(0, SHOWN);
  drawListing(find("#games"), games);
  find("#no-games").hidden = games.length > 0;
});
