/** The series or match above the board: its score, and a box for each set or latest game. */

import { outcomeReason, outcomeTitle } from "../game/outcome.js";
import { element, find, icon } from "../site/dom.js";
import { gettext, ngettext } from "../site/i18n.js";
import { emblemOf } from "../site/names.js";
import { gameUrl } from "../site/shell.js";
import { pointsText } from "./points.js";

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
 * @property {string | null} [replay] For a game that the server doesn't have: where it leads, if anywhere.
 * @typedef {object} Series
 * @property {number} version
 * @property {boolean} has_rematch
 * @property {number[]} score
 * @property {Box[]} boxes
 * @property {Match[]} matches
 * @property {{game: string, live: boolean}} latest
 * @typedef {import("./match_words.js").Match} Match
 * @typedef {import("../game/page.js").AnyPage} GamePage
 */

/** @type {Record<string, string>} */
const ENDING_ICONS = { on_time: "clock", left: "door", resigned: "flag", expired: "clock" };

/**
 * Writes "You 2 – 1 Ahmet".
 * @param {HTMLElement} target
 * @param {{score: number[]}} series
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
  const points = element("b", {}, `${pointsText(score[near])} – ${pointsText(score[far])}`);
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
 * @param {{prev?: string | null, next?: string | null}} games
 * @param {string | null} playing The series' game that is under way.
 */
export function drawNeighbours(games, playing) {
  for (const rel of /** @type {const} */ (["prev", "next"])) {
    const [link, id] = [find(`#series [rel=${rel}]`), games[rel]];
    link.hidden = !id;
    if (id) link.setAttribute("href", gameUrl(id) + (id === playing ? "" : "#replay"));
  }
}

/**
 * @param {Series} series
 * @param {Match | null} match
 * @param {GamePage} page
 */
export function drawStrip(series, match, page) {
  const strip = find("#series");
  strip.hidden = !series.has_rematch && !match;
  if (strip.hidden) return;
  drawScore(find(".series-score", strip), match ?? series, page);
  if (match) find("#match-stands").replaceChildren(howMatchStands(match, page));

  const list = find("ol", strip);
  const focused = list.querySelector(":focus")?.getAttribute("href");
  const boxes = match ? boxesOfMatch(match, page) : boxesThatFit(series, list, page);
  list.replaceChildren(...boxes.map((box) => element("li", {}, box)));
  for (const link of list.querySelectorAll("a")) {
    if (link.getAttribute("href") === focused) link.focus();
  }
}

/**
 * @param {Series} series
 * @param {HTMLElement} list
 * @param {GamePage} page
 */
function boxesThatFit(series, list, page) {
  const style = getComputedStyle(list);
  const gap = Number.parseFloat(style.columnGap);
  const pitch = Number.parseFloat(style.flexBasis) + gap;
  const room = Math.min(series.boxes.length, Math.floor((list.clientWidth + gap) / pitch));
  const total = series.boxes[series.boxes.length - 1].number;
  const boxes = series.boxes.slice(-Math.max(1, total > room ? room - 1 : room));
  const earlier = total > boxes.length ? [makeEarlier(total - boxes.length)] : [];
  return [...earlier, ...boxes.map((box) => makeBox(box, page))];
}

/**
 * @param {Match} match
 * @param {GamePage} page
 */
function boxesOfMatch({ sets, boxes, ending }, page) {
  return Array.from({ length: sets }, (_, index) => {
    if (boxes[index]) return makeBox(boxes[index], page);
    const number = index + 1;
    const label = ending
      ? gettext("Set %(number)s was not played.", { number })
      : gettext("Set %(number)s is still to come.", { number });
    const attributes = { class: "box coming", role: "img", "aria-label": label, title: label };
    return element("span", attributes, ending ? "–" : String(number));
  });
}

/**
 * @param {Match} match
 * @param {GamePage} page
 */
function howMatchStands({ sets, match_point: seats }, { game }) {
  if (seats.length === 0) {
    return gettext("Set %(number)s of %(sets)s", { number: game.state.set, sets });
  }
  if (seats.length > 1) return element("span", { class: "match-point" }, gettext("Deciding set"));
  const [seat] = seats;
  const label =
    seat === game.seat
      ? gettext("You have match point")
      : gettext("%(name)s has match point", { name: game.names[seat] });
  const attributes = { class: `match-point seat-${seat}`, role: "img", "aria-label": label };
  return element(
    "span",
    { ...attributes, title: label },
    icon(emblemOf(seat)),
    gettext("Match point"),
  );
}

/** @param {number} count */
function makeEarlier(count) {
  const label = ngettext("%(count)s earlier game", "%(count)s earlier games", count);
  const attributes = { class: "box earlier", role: "img", "aria-label": label, title: label };
  return element("span", attributes, `+${count}`);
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

  const { replay = `/game/${box.game}/#replay` } = box;
  const still = box.ending ? !replay : here;
  const made = element(still ? "span" : "a", { class: "box" }, marks, stones);
  if (still) made.setAttribute("role", "img");
  else made.setAttribute("href", (box.ending && replay) || gameUrl(box.game));
  made.setAttribute("aria-label", label);
  made.title = label;
  if (here) made.setAttribute("aria-current", "true");
  if (box.ending) {
    const winner = box.annulled ? null : box.winner;
    made.classList.add(winner === null ? "drawn" : `seat-${winner}`);
    made.classList.toggle("annulled", box.annulled);
    const noResult = box.annulled || box.ending === "aborted";
    marks.append(icon(winner !== null ? emblemOf(winner) : noResult ? "close" : "equal"));
    if (ENDING_ICONS[box.ending]) marks.append(icon(ENDING_ICONS[box.ending]));
    if (replay) made.setAttribute("target", "_blank");
  } else {
    made.classList.add("current");
    marks.append(gettext("Now"));
  }
  return made;
}

/**
 * @param {Box} box
 * @param {GamePage} page
 */
function describeBox({ number, starter, ending, winner, reason, annulled, score, replay }, page) {
  const { seat: viewer, names } = page.game;
  const first =
    starter === viewer
      ? gettext("You moved first.")
      : gettext("%(name)s moved first.", { name: names[starter] });
  const isSet = page.game.state.sets > 1;
  const current = isSet
    ? gettext("Set %(number)s, the current set.", { number })
    : gettext("Game %(number)s, the current game.", { number });
  if (!ending) return `${current} ${first}`;
  const result = outcomeTitle({ ending, winner, annulled }, viewer, names);
  const stones = score ? seatsInOrder(page).map((seat) => score[seat]) : [];
  return [
    isSet
      ? gettext("Set %(number)s: %(result)s", { number, result })
      : gettext("Game %(number)s: %(result)s", { number, result }),
    stones.length ? `(${stones.join("–")}).` : "",
    ending === "played_out" && !reason
      ? ""
      : outcomeReason({ ending, winner, reason }, viewer, names),
    first,
    replay !== null && gettext("Opens the replay in a new tab."),
  ]
    .filter(Boolean)
    .join(" ");
}
