/** Adds its series to the game page. */

import { announce } from "../site/announce.js";
import { find, pageData } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { gameUrl } from "../site/shell.js";
import { RematchCard } from "./card.js";
import { drawScore, drawStrip } from "./strip.js";

/** @param {import("../game/page.js").GamePage} page */
export function mountSeries(page) {
  const { connection, state, seat } = page.game;
  const data = pageData("series-data");
  const card = new RematchCard(page, data);
  /** @type {import("./strip.js").Series} */
  let series = data.series;
  let drawn = "";

  function findNext() {
    const { latest } = series;
    const at = series.boxes.findIndex(({ game }) => game === state.id);
    const next = data.next ?? (at < 0 ? null : series.boxes[at + 1]?.game);
    if (latest.game === state.id) card.next = null;
    else card.next = latest.live || !next ? latest : { game: next, live: false };
  }

  const watch = () => connection.send("watch_series", { game: state.id });
  connection.whenConnected(watch);
  connection.on("ping", ({ versions }) => versions.series > series.version && watch());
  connection.on("series", (/** @type {import("./strip.js").Series} */ news) => {
    const wasLatest = series.latest.game === state.id;
    series = news;
    if (wasLatest && news.latest.game !== state.id) {
      const studying = location.hash === "#replay" && !card.saidYes;
      if (seat !== null && !studying) return location.replace(gameUrl(news.latest.game));
      announce(gettext("The next game has started"));
    }
    findNext();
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
    const facts = `${series.version} ${page.board.bottom} ${width} ${page.game.names}`;
    if (facts === drawn) return;
    drawn = facts;
    drawStrip(series, page);
    find("#result-series").hidden = !series.has_rematch;
    drawScore(find("#result-series .series-score"), series, page);
  });
}
