/** Games to watch, each as a small live board. */

import { mountPicture } from "../mangala/board.js";
import { framesOf } from "../mangala/frames.js";
import { controlText } from "../site/clock.js";
import { element, find, icon, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { emblemOf, nameOf } from "../site/names.js";
import { gameUrl } from "../site/shell.js";
import { outcomeTitle } from "./outcome.js";

/**
 * @typedef {object} Summary
 * @property {string} id
 * @property {import("../site/names.js").Player[]} players
 * @property {string | null} time_control
 * @property {number} starter
 * @property {string[]} moves
 * @property {number[]} score
 * @property {import("./state.js").Outcome | null} outcome
 *
 * @typedef {object} Listing
 * @property {number} live_count
 * @property {number} playing_count
 * @property {import("../lobby/waiting.js").Waiting[]} waiting
 * @property {Summary[]} live
 * @property {Summary[]} finished
 * @property {Summary[]} notable
 */

/**
 * Keeps each game's element in its place from one update to the next, and with it the focus.
 * @param {HTMLElement} list
 * @param {Summary[]} games
 */
export function drawListing(list, games) {
  const items = new Map([...list.querySelectorAll("li")].map((item) => [item.dataset.game, item]));
  for (const [id, item] of items) if (!games.some((game) => game.id === id)) item.remove();
  for (const [index, game] of games.entries()) {
    // A new game goes behind the live ones, so that they stay put, and before those that are older.
    const older = games.slice(index + 1).find(({ id, outcome }) => outcome && items.has(id));
    const item =
      items.get(game.id) ?? list.insertBefore(makeItem(game), items.get(older?.id) ?? null);
    const names = game.players.map(nameOf);
    const progress = [
      game.moves.length,
      game.outcome?.ending,
      game.outcome?.annulled,
      names,
    ].join();
    if (item.dataset.progress === progress) continue;
    item.dataset.progress = progress;
    const frames = framesOf(game.starter, game.moves);
    mountPicture(find(".board-frame", item), frames[frames.length - 1]);
    for (const seat of [0, 1]) {
      setText(find(`.side.seat-${seat} span`, item), names[seat]);
      setText(find(`.side.seat-${seat} b`, item), String(game.score[seat]));
    }
    const status = find(".status", item);
    status.classList.toggle("live", !game.outcome);
    setText(status, game.outcome ? outcomeTitle(game.outcome, null, names) : gettext("Live"));
  }
}

/** @param {Summary} game */
function makeItem(game) {
  const [near, far] = [0, 1].map((seat) =>
    element(
      "span",
      { class: `side seat-${seat}` },
      icon(emblemOf(seat)),
      element("span", { translate: "no" }),
      element("b"),
    ),
  );
  const facts = element(
    "span",
    { class: "facts" },
    element("span", { class: "status" }),
    element("span", {}, game.time_control ? controlText(game.time_control) : gettext("No clock")),
  );
  const picture = element("div", { class: "board-frame picture" });
  const link = element("a", { class: "card", href: gameUrl(game.id) }, facts, far, picture, near);
  return element("li", { "data-game": game.id }, link);
}

/**
 * @param {import("../site/connection.js").Connection} connection
 * @param {Listing} first
 * @param {(listing: Listing) => void} draw
 */
export function followListing(connection, first, draw) {
  draw(first);
  connection.on("listing", draw);
  connection.whenConnected(() => connection.send("list_games"));
}
