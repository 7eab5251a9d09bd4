import { report } from "../puzzles/reporting.js";
import { Sprint } from "../puzzles/sprint.js";
import { find, onPress, pageData, setEnabled, setText } from "../site/dom.js";
import { playSound } from "../site/sound.js";
import { startPage } from "./start.js";

startPage();

/** @param {boolean} running */
function showBoard(running) {
  find("#solving").hidden = !running;
  find("#lobby").hidden = running;
  document.body.classList.toggle("at-board", running);
  find(running ? "#solving h1" : "#lobby h1").focus();
}

const sprint = new Sprint((solved, missedIds) => {
  const isBest = solved > Number(find("#best b").textContent);
  if (isBest) setText(find("#best b"), String(solved));
  find("#best").hidden = isBest || find("#best b").textContent === "0";
  find("#new-best").hidden = !isBest;
  setText(find("#result b"), String(solved));
  find("#lobby").dataset.after = "";
  const missed = find("#missed");
  missed.hidden = missedIds.length === 0;
  missed.setAttribute("href", `${missed.dataset.url}${missedIds[0]}/?set=${missedIds.join("-")}`);
  playSound("win");
  showBoard(false);
});

/** @param {import("../puzzles/sprint.js").Run | null} run */
function begin(run) {
  if (!run) return;
  showBoard(true);
  sprint.begin(run);
}

const start = find("#start");
onPress(start, async () => {
  setEnabled(start, false);
  begin(await report(start.dataset.url ?? ""));
  setEnabled(start, true);
});
begin(pageData("data").sprint);
