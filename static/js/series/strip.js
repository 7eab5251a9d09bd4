/** The series above the board: its score, and a box for each of the latest games. */

import { outcomeReason, outcomeTitle } from "../game/outcome.js";
import { element, find, icon } from "../site/dom.js";
import { gettext, ngettext } from "../site/i18n.js";
import { emblemOf } from "../site/names.js";
import { gameUrl } from "../site/shell.js";

/**
 * @typedef {object} Box
 * @property {string} game
 * @property {number} number
 * @property {number} starter
 * @property {string | null} ending Null while the game is being played.
 * @property {number | null} winner
 * @property {string} reason
 * @property {boolean} annulled
 * @property {number[] | null} score
 * @typedef {object} Series
 * @property {number} version
 * @property {boolean} has_rematch
 * @property {number[]} score
 * @property {Box[]} boxes
 * @property {{game: string, live: boolean}} latest
 * @typedef {import("../game/page.js").GamePage} GamePage
 */

/** @type {Record<string, string>} */
const ENDING_ICONS = { on_time: "clock", left: "door", resigned: "flag", expired: "clock" };

/**
 * Writes "You 2 – 1 Ahmet".
 * @param {HTMLElement} target
 * @param {Series} series
 * @param {GamePage} page
 */
export function drawScore(target, { score }, page) {
  const [near, far] = seatsInOrder(page);
  const name = (/** @type {number} */ seat) =>
    element(
      "span",
      { class: `who seat-${seat}${seat === page.game.seat ? " mine" : ""}` },
      icon(emblemOf(seat)),
      element("span", {}, seat === page.game.seat ? gettext("You") : page.game.names[seat]),
    );
  const points = element("b", {}, `${score[near]} – ${score[far]}`);
  target.replaceChildren(name(near), " ", points, " ", name(far));
}

/**
 * A player comes first even after flipping the board; for a spectator, the bottom seat does.
 * @param {GamePage} page
 */
function seatsInOrder({ game, board }) {
  const near = game.seat ?? board.bottom;
  return [near, 1 - near];
}

/**
 * @param {Series} series
 * @param {GamePage} page
 */
export function drawStrip(series, page) {
  const strip = find("#series");
  strip.hidden = !series.has_rematch;
  if (strip.hidden) return;
  drawScore(find(".series-score", strip), series, page);

  const list = find("ol", strip);
  const style = getComputedStyle(list);
  const gap = Number.parseFloat(style.columnGap);
  const pitch = Number.parseFloat(style.flexBasis) + gap;
  const room = Math.min(series.boxes.length, Math.floor((list.clientWidth + gap) / pitch));
  const total = series.boxes[series.boxes.length - 1].number;
  const boxes = series.boxes.slice(-Math.max(1, total > room ? room - 1 : room));

  const focused = list.querySelector(":focus")?.getAttribute("href");
  list.replaceChildren(...boxes.map((box) => element("li", {}, makeBox(box, page))));
  if (total > boxes.length) list.prepend(makeEarlier(total - boxes.length));
  for (const link of list.querySelectorAll("a")) {
    if (link.getAttribute("href") === focused) link.focus();
  }
}

/** @param {number} count */
function makeEarlier(count) {
  const label = ngettext("%(count)s earlier game", "%(count)s earlier games", count);
  const attributes = { class: "box earlier", role: "img", "aria-label": label, title: label };
  return element("li", {}, element("span", attributes, `+${count}`));
}

/**
 * @param {Box} box
 * @param {GamePage} page
 */
function makeBox(box, page) {
  const here = box.game === page.game.state.id;
  const label = describeBox(box, page);
  const marks = element("span", { class: "marks" });
  const stones = element("span", { class: "stones" });
  for (const seat of seatsInOrder(page)) {
    const number = element("span", {}, box.score ? String(box.score[seat]) : icon(emblemOf(seat)));
    number.classList.toggle("first", seat === box.starter);
    stones.append(number);
  }

  const made = element(here && !box.ending ? "span" : "a", { class: "box" }, marks, stones);
  made.setAttribute("aria-label", label);
  made.title = label;
  if (here) made.setAttribute("aria-current", "true");
  if (box.ending) {
    const winner = box.annulled ? null : box.winner;
    made.classList.add(winner === null ? "drawn" : `seat-${winner}`);
    made.classList.toggle("annulled", box.annulled);
    marks.append(icon(winner !== null ? emblemOf(winner) : box.annulled ? "close" : "equal"));
    if (ENDING_ICONS[box.ending]) marks.append(icon(ENDING_ICONS[box.ending]));
    made.setAttribute("href", `/game/${box.game}/#replay`);
    made.setAttribute("target", "_blank");
  } else {
    made.classList.add("current");
    marks.append(gettext("Now"));
    made.setAttribute(here ? "role" : "href", here ? "img" : gameUrl(box.game));
  }
  return made;
}

/**
 * @param {Box} box
 * @param {GamePage} page
 */
function describeBox({ number, starter, ending, winner, reason, annulled, score }, page) {
  const { seat: viewer, names } = page.game;
  const first =
    starter === viewer
      ? gettext("You moved first.")
      : gettext("%(name)s moved first.", { name: names[starter] });
  if (!ending) return `${gettext("Game %(number)s, the current game.", { number })} ${first}`;
  const result = outcomeTitle({ ending, winner, annulled }, viewer, names);
  const stones = score ? seatsInOrder(page).map((seat) => score[seat]) : [];
  return [
    gettext("Game %(number)s: %(result)s", { number, result }),
    stones.length ? `(${stones.join("–")}).` : "",
    ending === "played_out" && !reason
      ? ""
      : outcomeReason({ ending, winner, reason }, viewer, names),
    first,
    gettext("Opens the replay in a new tab."),
  ]
    .filter(Boolean)
    .join(" ");
}
