import { report, reported } from "../puzzles/reporting.js";
import { Solving } from "../puzzles/solving.js";
import { announce } from "../site/announce.js";
import { find, pageData, setText } from "../site/dom.js";
import { startPage } from "./start.js";

startPage();

new Solving(async (moves, slipped) => {
  const address = find("#report").getAttribute("action") ?? "";
  const answer = await report(address, { moves, slipped: slipped ? "on" : "" });
  if (!answer) return;
  find("#rating").hidden = !answer.rating;
  setText(find("#rating b"), answer.rating);
  if (answer.change) {
    find("#change").dataset.way = answer.change < 0 ? "down" : "up";
    setText(find("#change"), `${answer.change < 0 ? "−" : "+"}${Math.abs(answer.change)}`);
  }
  if (answer.streak) {
    setText(find("#about"), answer.streak);
    announce(answer.streak);
  }
}).open(pageData("data").puzzle);

// On a weak connection, the result would otherwise be left behind with this page.
find("#next").addEventListener("click", async (event) => {
  event.preventDefault();
  await reported();
  location.assign(find("#next").getAttribute("href") ?? "");
});
