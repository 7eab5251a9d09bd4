import { mountPicture } from "../mangala/board.js";
import { firstFrame } from "../mangala/frames.js";
import { announce } from "../site/announce.js";
import { find, pageData, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { setSwitch } from "../site/storage.js";
import { LessonPlayer } from "../tutorial/lesson.js";
import { drawPath } from "../tutorial/path.js";
import { startPage } from "./start.js";

const WARNING_MS = 8000;

/** @type {import("../tutorial/lesson.js").Lesson[]} */
const lessons = pageData("lessons");
const player = new LessonPlayer(lessons);
const connection = startPage();
// The server does this too, but not for the copy that the worker keeps.
setSwitch("welcomed", true);

for (const { slug, steps } of lessons) {
  mountPicture(find(`[data-lesson=${slug}] .board-frame`), firstFrame(steps[0].position));
}

function stageInAddress() {
  return [...document.querySelectorAll(".stage")].find(({ id }) => `#${id}` === location.hash);
}

function route() {
  const index = lessons.findIndex(({ slug }) => `#${slug}` === location.hash);
  const inLesson = index >= 0;
  document.body.classList.toggle("at-board", inLesson);
  find("#lesson").hidden = !inLesson;
  find("#overview").hidden = inLesson;
  if (inLesson) return player.open(index);
  player.close();
  drawPath(lessons);
  // The browser can't go to a stage by itself while the path is hidden.
  stageInAddress()?.scrollIntoView();
}

route();
addEventListener("lessons", () => drawPath(lessons));
addEventListener("hashchange", () => {
  route();
  if (find("#lesson").hidden) find("h1, h2", stageInAddress() ?? find("#overview")).focus();
});
// The address that it points to would close the lesson.
find(".skip").addEventListener("click", (event) => {
  event.preventDefault();
  find("#main").focus();
});
// Switching the language comes back to the same lesson.
find("#language").addEventListener("submit", () => {
  find("[name=next]").setAttribute("value", location.pathname + location.hash);
});

const warning = find("#needs-connection");
let warningTimer = 0;
const hideWarning = () => (warning.hidden = true);
connection.on("connected", hideWarning);
addEventListener("hashchange", hideWarning);

// Offline, a form would lead away from the lessons and get nowhere.
document.addEventListener("submit", (event) => {
  if (!connection.lost || /** @type {HTMLFormElement} */ (event.target).method === "dialog") return;
  event.preventDefault();
  if (event.target === find("#practice-form") && navigator.serviceWorker?.controller) {
    setSwitch("hints", true);
    return location.assign("/offline/bots/?level=easy");
  }
  const text = gettext("This needs a connection. Try again when you are online.");
  setText(warning, text);
  warning.hidden = false;
  announce(text);
  clearTimeout(warningTimer);
  warningTimer = setTimeout(hideWarning, WARNING_MS);
});
