/** The badge in the header, and the notifications of moves and challenges. */

import { titleOf } from "../boards/catalogue.js";
import { claim } from "../site/claims.js";
import { find, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { publicNameOf } from "../site/names.js";
import { isShown } from "../site/shell.js";
import { chime, chimeForStart } from "../site/sound.js";
import { hideToast, showToast } from "../site/toast.js";
import { opponentIcon, opponentName, standingText } from "./rows.js";

/** @typedef {{what: string, at: number, game: import("./rows.js").Row}} News */

// One tab tells for the whole browser. A tab with the game on screen goes first, by saying nothing.
const VISIBLE_TELLS_AFTER_MS = 250;
const HIDDEN_TELLS_AFTER_MS = 700;
// Longer than the server goes on sending a piece of news.
const TOLD_FOR_MS = 10 * 60 * 1000;

/** @type {Set<string>} */
const heard = new Set();

/** @param {import("../site/connection.js").Connection} connection */
export function mountWaiting(connection) {
  /** @type {News[]} */
  let current = [];
  /** @type {{game: string, words: Element} | undefined} */
  let told;

  async function tell() {
    for (const news of [...current].reverse()) {
      if (!(await isOursToTell(news))) continue;
      const text = newsText(news);
      const address = `/games/${news.game.id}/`;
      // It would outlast a pupil's turn at a shared tablet, so it has no real name.
      notifyOutside(newsText(news, { real: false }), address);
      if (isShown(news.game.id)) continue;
      const words = showToast({ text, address, picture: opponentIcon(news.game) });
      told = { game: news.game.id, words };
      if (news.what === "accepted") chimeForStart(news.game.id);
      else chime("attention");
    }
  }

  connection.on("waiting", (/** @type {{count: number, news: News[]}} */ { count, news }) => {
    find("#badge").hidden = count === 0;
    setText(find("#badge b"), String(count));
    current = news;
    if (told?.words.isConnected && !news.some(({ game }) => game.id === told?.game)) hideToast();
    if (!document.hidden) news.filter(({ game }) => isShown(game.id)).forEach(isOursToTell);
    setTimeout(tell, document.hidden ? HIDDEN_TELLS_AFTER_MS : VISIBLE_TELLS_AFTER_MS);
  });
}

/**
 * Takes the telling of this news upon this tab, unless one has already.
 * @param {News} news
 */
async function isOursToTell({ game, at }) {
  const key = `${game.id} ${at}`;
  if (heard.has(key)) return false;
  heard.add(key);
  return claim(key, TOLD_FOR_MS);
}

/** @param {News} news */
function newsText({ what, game }, { real = true } = {}) {
  const name = game.opponent && !real ? publicNameOf(game.opponent) : opponentName(game);
  const values = { name, game: titleOf(game.rules) };
  if (what === "declined") return gettext("%(name)s declined your challenge to %(game)s", values);
  if (game.outcome) return `${values.name} · ${values.game}: ${standingText(game)}`;
  if (what === "challenged" && game.rematch) return gettext("%(name)s wants a rematch", values);
  if (what === "challenged") return gettext("%(name)s challenged you to %(game)s", values);
  if (what === "accepted") return gettext("%(name)s accepted your challenge to %(game)s", values);
  if (what === "draw_offered") return gettext("%(name)s offers a draw in %(game)s", values);
  if (what === "take_back_asked") return gettext("%(name)s asks to take back a turn.", values);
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
