/** The badge in the header, and the notifications of moves and challenges. */

import { titleOf } from "../boards/catalogue.js";
import { announce } from "../site/announce.js";
import { guardAgainstStrayTaps } from "../site/dialogs.js";
import { element, find, onPress, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { isShown } from "../site/shell.js";
import { playSound } from "../site/sound.js";
import { recall, remember } from "../site/storage.js";
import { askAttention } from "../site/title.js";
import { opponentIcon, opponentName, standingText } from "./rows.js";

/** @typedef {{what: string, at: number, game: import("./rows.js").Row}} News */

const SHOWN_MS = 10_000;
// One tab tells for the whole browser. A tab with the game on screen goes first, by saying nothing.
const VISIBLE_TELLS_AFTER_MS = 250;
const HIDDEN_TELLS_AFTER_MS = 700;
const REMEMBERED = 40;

/** @param {import("../site/connection.js").Connection} connection */
export function mountWaiting(connection) {
  const toast = find("#news");
  /** @type {News[]} */
  let current = [];
  let hideTimer = 0;

  function hide() {
    toast.hidden = true;
    askAttention("news", null);
  }

  function hideLater() {
    clearTimeout(hideTimer);
    hideTimer = setTimeout(() => {
      if (document.hidden || toast.matches(":hover, :focus-within")) hideLater();
      else hide();
    }, SHOWN_MS);
  }

  function tell() {
    for (const news of current.filter(claim).reverse()) {
      const text = newsText(news);
      const address = `/games/${news.game.id}/`;
      notifyOutside(text, address);
      if (isShown(news.game.id)) continue;
      find("a", toast).replaceChildren(opponentIcon(news.game), element("span", {}, text));
      find("a", toast).setAttribute("href", address);
      toast.dataset.game = news.game.id;
      toast.hidden = false;
      guardAgainstStrayTaps(toast);
      announce(text);
      playSound("attention");
      askAttention("news", text);
      hideLater();
    }
  }

  connection.on("waiting", (/** @type {{count: number, news: News[]}} */ { count, news }) => {
    find("#badge").hidden = count === 0;
    setText(find("#badge b"), String(count));
    current = news;
    if (!news.some(({ game }) => game.id === toast.dataset.game)) hide();
    if (!document.hidden) news.filter(({ game }) => isShown(game.id)).forEach(claim);
    setTimeout(tell, document.hidden ? HIDDEN_TELLS_AFTER_MS : VISIBLE_TELLS_AFTER_MS);
  });
  onPress(find("button", toast), hide);
}

/**
 * Takes the telling of this news upon this tab, unless one has already.
 * @param {News} news
 */
function claim({ game, at }) {
  const stored = recall("told");
  const told = Array.isArray(stored) ? stored : [];
  const key = `${game.id} ${at}`;
  if (told.includes(key)) return false;
  remember("told", [...told, key].slice(-REMEMBERED));
  return true;
}

/** @param {News} news */
function newsText({ what, game }) {
  const values = { name: opponentName(game), game: titleOf(game.rules) };
  if (what === "declined") return gettext("%(name)s declined your challenge to %(game)s", values);
  if (game.outcome) return `${values.name} · ${values.game}: ${standingText(game)}`;
  if (what === "challenged" && game.rematch) return gettext("%(name)s wants a rematch", values);
  if (what === "challenged") return gettext("%(name)s challenged you to %(game)s", values);
  if (what === "accepted") return gettext("%(name)s accepted your challenge to %(game)s", values);
  if (what === "draw_offered") return gettext("%(name)s offers a draw in %(game)s", values);
  return gettext("%(name)s moved in %(game)s", values);
}

/**
 * @param {string} text
 * @param {string} address
 */
async function notifyOutside(text, address) {
  if (globalThis.Notification?.permission !== "granted") return;
  const icon = new URL("../../img/icon-192.png", import.meta.url).href;
  const options = { tag: address, icon, data: address, renotify: true };
  try {
    const notification = new Notification(text, options);
    notification.onclick = () => {
      notification.close();
      focus();
      location.assign(address);
    };
  } catch {
    // Phones show only a worker's notifications.
    await (await navigator.serviceWorker?.getRegistration())?.showNotification(text, options);
  }
}
