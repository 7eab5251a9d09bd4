import { ReviewPage } from "../review/page.js";
import { pageData } from "../site/dom.js";
import { startPage } from "./start.js";

const page = new ReviewPage(pageData("review-data"));
// A game that starts or ends in another tab changes what this one may show.
startPage().on("playing", () => page.walk.askAgain());
