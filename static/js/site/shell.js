/** What every page has: the socket, the "More" menu, and the way back to a running game. */

import { announce } from "./announce.js";
import { Connection } from "./connection.js";
import { find, findDialog } from "./dom.js";
import { guardForms } from "./forms.js";
import { gettext } from "./i18n.js";
import { followIdentity } from "./identity.js";
import { mountSettings } from "./settings.js";
import { chimeForStart } from "./sound.js";
import { guardAgainstDoubleTaps } from "./taps.js";
import { askAttention } from "./title.js";
import { mountToast, showToast } from "./toast.js";

/**
 * Whoever is in the Games tab stays in it.
 * @param {string} id
 */
export function gameUrl(id) {
  return location.pathname.startsWith("/games/") ? `/games/${id}/` : `/game/${id}/`;
}

/**
 * Whether this page is that game's.
 * @param {string} id
 */
export function isShown(id) {
  return new RegExp(`^/games?/${id}/$`).test(location.pathname);
}

export function startShell() {
  const connection = new Connection();
  const wayBack = find("#way-back");
  connection.on("playing", (/** @type {Record<string, string | null>} */ news) => {
    const game = news.game ?? news.between_sets ?? news.unclocked;
    const url = gameUrl(game ?? "");
    const elsewhere = game !== null && !isShown(game);
    if (elsewhere && (wayBack.hidden || wayBack.getAttribute("href") !== url)) {
      wayBack.setAttribute("href", url);
      const text = gettext("Your game has started");
      announce(text);
      chimeForStart(game);
      askAttention("started", text);
    } else if (!elsewhere && !wayBack.hidden) {
      askAttention("started", null);
    }
    wayBack.hidden = !elsewhere;
    find(".masthead").classList.toggle("with-way-back", elsewhere);
  });
  followClockedGame(connection);
  mountMore();
  guardForms();
  guardAgainstDoubleTaps();
  mountToast();
  followIdentity(connection);
  return connection;
}

/**
 * Off its page, a clocked game or match could otherwise be lost unnoticed.
 * @param {Connection} connection
 */
function followClockedGame(connection) {
  /** @type {Record<string, string | null>} */
  let before = {};
  connection.on("playing", (/** @type {Record<string, string | null>} */ news) => {
    const [was, inBreak] = [before.game ?? before.between_sets, Boolean(before.between_sets)];
    before = news;
    if (!was || isShown(was) || news.paused) return;
    if (!news.game && !news.between_sets) {
      showToast({ text: gettext("Your game has ended"), address: gameUrl(was) });
    } else if (inBreak && news.game && !isShown(news.game)) {
      const idle = document.hasFocus() && !document.querySelector(".at-board, form.fields");
      if (idle) location.assign(gameUrl(news.game));
      else showToast({ text: gettext("The next set has started"), address: gameUrl(news.game) });
    }
  });
}

function mountMore() {
  const dialog = findDialog("#more");
  mountSettings(find("#open-more"), dialog);
  // Or Back would return to a page that it still covers.
  dialog.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a, [name=language]")) dialog.close();
  });
}

/**
 * Goes to a game that has just started, once its chime has been heard.
 * @param {string} id
 */
export function enterGame(id) {
  askAttention("started", gettext("Your game has started"));
  chimeForStart(id);
  setTimeout(() => location.replace(gameUrl(id)), document.hidden ? 600 : 250);
}
