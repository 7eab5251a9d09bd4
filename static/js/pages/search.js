import { announce } from "../site/announce.js";
import { formatClock } from "../site/clock.js";
import { find, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { refusalText } from "../site/refusals.js";
import { enterGame } from "../site/shell.js";
import { prepareSound } from "../site/sound.js";
import { startPage } from "./start.js";

const OFFER_BOT_AFTER_MS = 10_000;

const connection = startPage();
const status = find("#search-status");
const beganMs = performance.now();
let over = false;
prepareSound();

/**
 * @param {string} text
 * @param {string} [code]
 */
function stop(text, code) {
  if (over) return;
  over = true;
  find("main").classList.add("stopped");
  find(code === "strangers_off" ? "#friend-instead" : "#search-again").hidden = false;
  setText(find("h1"), gettext("The search has stopped"));
  setText(status, text);
  announce(text);
}

// Left in the history, this page would search again on Back.
find("#cancel").addEventListener("click", (event) => {
  event.preventDefault();
  location.replace("/");
});

connection.whenConnected(async () => {
  if (over) return;
  const refusal = await connection.send("search", { time_control: find("#search").dataset.clock });
  // A game is announced by "playing", and a lost connection is tried again.
  if (refusal && !["already_playing", "disconnected", "no_answer"].includes(refusal)) {
    stop(refusalText(refusal), refusal);
  }
});
connection.on("playing", ({ game }) => {
  if (!game || over) return;
  over = true;
  setText(status, gettext("Your game has started"));
  enterGame(game);
});
connection.on("search_ended", ({ code }) => {
  if (code) return stop(refusalText(code), code);
  // A pairing ends a search too, and its news may be a poll behind.
  setTimeout(() => stop(gettext("You started something else in another tab.")), 2500);
});

setInterval(() => {
  if (over) return;
  const waitedMs = performance.now() - beganMs;
  setText(status, connection.connected ? formatClock(waitedMs - 999) : gettext("Reconnecting…"));
  const offer = find("#bot-offer");
  if (waitedMs >= OFFER_BOT_AFTER_MS && offer.classList.contains("unseen")) {
    offer.classList.remove("unseen");
    announce(find("p", offer).textContent ?? "");
  }
}, 500);
