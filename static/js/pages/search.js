import { mountJoining } from "../lobby/waiting.js";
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
let beganMs = performance.now();
/** Whether someone was found, and is waiting for this player's answer. */
let asked = false;
/** @type {string | null} A game against a bot, which passes the time in another tab. */
let pastime = null;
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
find("#cancel").addEventListener("click", async (event) => {
  event.preventDefault();
  over = true;
  await connection.settled();
  await connection.send("cancel_search");
  location.replace("/");
});

connection.whenConnected(async () => {
  if (over) return;
  const { clock, wants } = find("#search").dataset;
  const wishes = { time_control: clock, roams: true, ...(wants && { wants: Number(wants) }) };
  const refusal = await connection.send("search", wishes);
  connection.send("list_games");
  // A game is announced by "playing", and a lost connection is tried again.
  if (refusal && !["already_playing", "disconnected", "no_answer"].includes(refusal)) {
    stop(refusalText(refusal), refusal);
  }
});
const showWaiting = mountJoining(connection);
connection.on("listing", (/** @type {import("../game/listing.js").Listing} */ { waiting }) => {
  const { clock } = find("#search").dataset;
  showWaiting(over ? [] : waiting.filter((each) => each.time_control !== clock));
});
connection.on("playing", ({ game, search }) => {
  const wasAsked = asked;
  asked = Boolean(search?.offer);
  if (search) {
    beganMs = performance.now() - (connection.now() - search.since);
    pastime = game;
  } else if (game && game !== pastime) {
    if (over) return;
    over = true;
    setText(status, gettext("Your game has started"));
    enterGame(game);
  } else if (wasAsked) stop(gettext("Someone was found, but you didn't say yes."));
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
