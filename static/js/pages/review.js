import { ReviewPage } from "../review/page.js";
import { find, pageData } from "../site/dom.js";
import { startPage } from "./start.js";

const data = pageData("review-data");
// A game on one device brings its names in the part of the address that is never sent.
const names = new URLSearchParams(location.hash.slice(1)).getAll("name");
if (names.length === 2 && location.pathname.startsWith("/analysis/")) {
  data.players = names.map((name) => ({ name: name.slice(0, 24) }));
  find("main header a").setAttribute("href", "/local/");
}
const page = new ReviewPage(data);
// A game that starts or ends in another tab changes what this one may show.
startPage().on("playing", () => page.walk.askAgain());
