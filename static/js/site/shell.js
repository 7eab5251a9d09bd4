/** What every page has: the socket, and the way back to a running game. */

import { announce } from "./announce.js";
import { Connection } from "./connection.js";
import { find } from "./dom.js";
import { guardForms } from "./forms.js";
import { gettext } from "./i18n.js";
import { followIdentity } from "./identity.js";
import { playSound } from "./sound.js";
import { askAttention } from "./title.js";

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
  connection.on(
    "playing",
    (/** @type {{game: string | null, unclocked: string | null}} */ news) => {
      const game = news.game ?? news.unclocked;
      const url = gameUrl(game ?? "");
      const elsewhere = game !== null && !isShown(game);
      if (elsewhere && (wayBack.hidden || wayBack.getAttribute("href") !== url)) {
        wayBack.setAttribute("href", url);
        const text = gettext("Your game has started");
        announce(text);
        playSound("attention");
        askAttention("started", text);
      } else if (!elsewhere && !wayBack.hidden) {
        askAttention("started", null);
      }
      wayBack.hidden = !elsewhere;
    },
  );
  guardForms();
  followIdentity(connection);
  return connection;
}

/**
 * Goes to a game that has just started, once its chime has been heard.
 * @param {string} id
 */
export function enterGame(id) {
  askAttention("started", gettext("Your game has started"));
  playSound("attention");
  setTimeout(() => location.replace(gameUrl(id)), document.hidden ? 600 : 250);
}
