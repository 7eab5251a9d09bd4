import { drawListing, followListing } from "../game/listing.js";
import { followMyGames } from "../leisure/home.js";
import { mountJoining } from "../lobby/waiting.js";
import { mangala } from "../mangala/kit.js";
import { drawPuzzlePictures } from "../puzzles/pictures.js";
import { mirrorChoices } from "../site/choices.js";
import { find, pageData, setText } from "../site/dom.js";
import { gettext, ngettext } from "../site/i18n.js";
import { completedLessons } from "../tutorial/progress.js";
import { mountWelcome } from "../tutorial/welcome.js";
import { startPage } from "./start.js";

const SHOWN = 3;

/** For someone who has begun the lessons and not finished them. */
function offerNextLesson() {
  /** @type {{slug: string, title: string}[]} */
  const lessons = pageData("lessons");
  const completed = completedLessons();
  const open = lessons.filter(({ slug }) => !completed.includes(slug));
  const values = { done: lessons.length - open.length, total: lessons.length };
  const link = /** @type {HTMLAnchorElement} */ (find("#next-lesson"));
  link.hidden = values.done === 0 || open.length === 0;
  if (link.hidden) return;
  link.hash = open[0].slug;
  setText(find(".title", link), open[0].title);
  setText(find("small", link), gettext("%(done)s of %(total)s done", values));
}

function followBotChoices() {
  const face = find(".levels :checked + img").getAttribute("src") ?? "";
  find("#play-bot img:last-child").setAttribute("src", face);
  const clock = find("#play-bot + * [name=clock]:checked").getAttribute("value") ?? "";
  find(".regulars [name=clock]").setAttribute("value", clock);
}

/** With the level below it, and as many above as fit. */
function showChosenLevel() {
  const [row, chosen] = [find(".levels"), find(".levels :checked").closest("label")];
  const below = chosen?.previousElementSibling ?? row;
  row.scrollLeft += below.getBoundingClientRect().left - row.getBoundingClientRect().left;
}

/** Folded away, the rarer settings are still shown beside their button. */
function summariseSettings() {
  for (const more of document.querySelectorAll(".more-settings")) {
    const clocked = !more.closest("form")?.querySelector("[name=clock][value=none]:checked");
    const extras = [...more.querySelectorAll("[data-summary]:checked")].filter(
      (each) => clocked || !each.closest(".extra-time"),
    );
    const sets = find("[name=sets]:checked", more).parentElement?.textContent;
    const parts = [sets, ...extras.map((each) => each.getAttribute("data-summary"))];
    setText(find(".chosen", more), parts.join(" · "));
  }
}

/** A rare clock that is chosen stays in sight, in the longest one's place. */
function foldClocks() {
  for (const way of document.querySelectorAll(".way")) {
    const picked = way.querySelector(".rare :checked")?.parentElement;
    for (const rare of way.querySelectorAll(".rare"))
      rare.classList.toggle("picked", rare === picked);
    way
      .querySelector("[value='10+5']")
      ?.parentElement?.classList.toggle("displaced", Boolean(picked));
    way.classList.toggle("unfolded", way.querySelector("[open]") !== null);
  }
}

/** A phone makes room for them. */
function noteErrands() {
  const kinds = {
    "with-errands": ".errand:not([hidden])",
    "with-urgent": ".urgent",
    "with-lesson": "#next-lesson:not([hidden])",
    "with-two-waiting": ".waiter ~ .waiter, .urgent ~ .waiter",
  };
  for (const [kind, selector] of Object.entries(kinds)) {
    find(".hero").classList.toggle(kind, find(".errands").querySelector(selector) !== null);
  }
}

function followChoices() {
  followBotChoices();
  foldClocks();
  summariseSettings();
}

/** @param {number} count */
function showCompany(count) {
  const text = count
    ? ngettext("%(count)s person is playing now", "%(count)s people are playing now", count)
    : gettext("The bots are ready");
  setText(find("#company"), text);
}

mountWelcome();
offerNextLesson();
addEventListener("lessons", offerNextLesson);
noteErrands();
const changes = { childList: true, subtree: true, attributeFilter: ["hidden"] };
new MutationObserver(noteErrands).observe(find(".errands"), changes);
for (const way of document.querySelectorAll(".way")) mirrorChoices(way);
new MutationObserver(foldClocks).observe(find(".ways"), {
  subtree: true,
  attributeFilter: ["open"],
});
foldClocks();
summariseSettings();
showChosenLevel();
find(".ways").addEventListener("change", followChoices);
addEventListener("pageshow", () => {
  offerNextLesson();
  // After Back, the browser puts the last choice in again without saying so.
  setTimeout(followChoices);
});
mangala.mountPicture(find("#hero-board"), mangala.sample, 0);

const connection = startPage();
followMyGames(connection);
const showWaiting = mountJoining(connection);
followListing(connection, pageData("listing"), ({ live, finished, playing_count, waiting }) => {
  showWaiting(waiting);
  const games = [...live, ...finished].slice(0, SHOWN);
  drawListing(find("#games"), games);
  find("#to-watch").hidden = games.length === 0;
  showCompany(playing_count);
});
drawPuzzlePictures();
