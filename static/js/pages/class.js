import { find } from "../site/dom.js";
import { LivePart } from "../site/live_part.js";
import { mountVerbs } from "../site/verbs.js";
import { showBoards } from "../tournaments/boards.js";
import { warnWhenStale } from "../tournaments/stale.js";
import { waitForBoard } from "../tournaments/waiting.js";
import { mountWall } from "../tournaments/wall.js";
import { startPage } from "./start.js";

// A whole class hears the same news, and each child asks for their own page.
const PUPILS_SPREAD_MS = 5000;

const connection = startPage();
const live = new LivePart(find("#live"));
const { dataset } = live.element;
const isPupil = "go" in dataset;
live.patient = isPupil;
mountVerbs(live);
if (live.element.matches(".projector")) mountWall();

if (dataset.class) {
  const boards = "boards" in dataset;
  warnWhenStale(connection);
  connection.whenConnected(() =>
    connection.send("watch_class", { id: Number(dataset.class), boards }),
  );
  connection.on("class", () => live.refreshIn(isPupil ? PUPILS_SPREAD_MS * Math.random() : 0));
  if (boards) showBoards(connection, live);
}

if (isPupil) {
  const goTo = waitForBoard(live);
  const follow = () => goTo(dataset.go || null);
  live.addEventListener("change", follow);
  for (const news of ["playing", "waiting", "lessons"])
    connection.on(news, () => live.refreshIn(100));
  // Once they are signed out, this address has the page for teachers.
  connection.on("me", ({ player }) => live.element.toggleAttribute("data-still", !player));
  follow();
}

live.element.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.dataset.ticks)) return;
  for (const box of document.getElementsByName(target.dataset.ticks)) {
    /** @type {HTMLInputElement} */ (box).checked = target.checked;
  }
});
