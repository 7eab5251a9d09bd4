/** Adds its series, and its match, to the game page. */

import { announce } from "../site/announce.js";
import { find, pageData } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { gameUrl } from "../site/shell.js";
import { RematchCard } from "./card.js";
import { extras } from "./extras.js";
import { drawNeighbours, drawScore, drawStrip } from "./strip.js";

/** @typedef {import("./strip.js").Series} Series */

/** @param {import("../game/page.js").GamePage} page */
export function mountSeries(page) {
  const { game } = page;
  const { connection, state } = game;
  const data = pageData("series-data");
  const card = new RematchCard(page, data);
  const follower = extras.Follower ? new extras.Follower(page) : null;
  const matchCard = extras.MatchCard ? new extras.MatchCard(page, card, data.match) : null;
  card.firstCallers = [follower, matchCard].filter((caller) => caller !== null);
  /** @type {Series} */
  let series = data.series;
  /** @type {string | null} */
  let successor = data.next;
  let drawn = "";

  /** @param {string} id */
  const isLaterSet = (id) => matchCard?.match.boxes.some((box) => box.game === id) === true;

  function findNext() {
    const { latest, boxes } = series;
    card.next = null;
    if (latest.game === state.id) return;
    const at = boxes.findIndex((box) => box.game === state.id);
    successor ??= (at < 0 ? null : boxes[at + 1]?.game) ?? latest.game;
    const next = latest.live ? latest : { game: successor, live: false };
    const words = isLaterSet(next.game)
      ? { label: gettext("Next set"), started: gettext("The next set has started") }
      : { label: gettext("Next game"), started: gettext("The next game has started") };
    card.next = { ...next, ...words };
  }

  /** @param {{game: string, started: string}} next */
  function goOn({ game: id, started }) {
    // At leisure a set follows at once, before anyone has seen the last one's result.
    const stays = location.hash === "#replay" || (game.atLeisure && isLaterSet(id));
    if (game.seated && (card.saidYes || !stays)) location.replace(gameUrl(id));
    else if (!game.seated && location.hash !== "#replay") follower?.follow(id, started);
    else announce(started);
  }

  const watch = () => connection.send("watch_series", { game: state.id });
  connection.whenConnected(watch);
  connection.on("ping", ({ versions }) => versions.series > series.version && watch());
  connection.on("series", (/** @type {Series} */ news) => {
    const wasLatest = series.latest.game === state.id;
    series = news;
    matchCard?.update(news.matches);
    findNext();
    if (wasLatest && card.next) goOn(card.next);
    page.draw();
  });
  findNext();

  let width = 0;
  new ResizeObserver(([entry]) => {
    width = entry.contentRect.width;
    page.draw();
  }).observe(find(".play-area"));

  page.onDraw(() => {
    // The result waits for the last move to be shown.
    if (drawn && page.playback.following && !page.playback.settled) return;
    const match = matchCard?.match ?? null;
    const over = game.state.outcome !== null;
    const facts = JSON.stringify([
      series.version,
      match,
      over,
      page.board.bottom,
      width,
      game.names,
    ]);
    if (facts === drawn) return;
    drawn = facts;
    const playing = series.latest.live ? series.latest.game : null;
    drawNeighbours(over ? { prev: data.previous, next: successor } : {}, playing);
    drawStrip(series, match, page);
    // The card of a match's end has the score in its columns.
    const final = match?.ending && match.boxes.length === state.set;
    find("#result-series").hidden = match ? Boolean(final) : !series.has_rematch;
    drawScore(find("#result-series .series-score"), match ?? series, page);
  });
  return { card, matchCard };
}
