/** Who this tab is. It follows a sign-in or sign-out in another tab, and explains a ban. */

import { dateLanguage } from "./dates.js";
import { showModal } from "./dialogs.js";
import { find, findDialog, setText } from "./dom.js";
import { isSubmitting } from "./forms.js";
import { gettext } from "./i18n.js";
import { recall, remember } from "./storage.js";

/**
 * @typedef {{until: number | null, reason: Record<string, string>}} Ban
 * @typedef {{player: import("./names.js").Player | null, ban: Ban | null}} Me
 */

// The tab that signs in needs a moment to get its cookie, which a reload from here could undo.
const SETTLE_MS = 1200;

/**
 * Reloads once `isStale` has held for a moment.
 * @param {() => boolean} isStale
 * @param {() => void} [reload]
 */
export function reloadIfStillStale(isStale, reload = () => location.reload()) {
  if (isStale()) setTimeout(() => isStale() && !isSubmitting() && reload(), SETTLE_MS);
}

/** @param {import("./connection.js").Connection} connection */
export function followIdentity(connection) {
  /** @type {Me["player"] | undefined} */
  let player;
  const tabs = openChannel();
  tabs?.addEventListener("message", ({ data: id }) => {
    if (player !== undefined && id !== (player?.id ?? null)) connection.reopen();
  });

  let wasBanned = false;
  let explained = recall("ban") ?? null;
  findDialog("#ban").addEventListener("close", () => remember("ban", explained));
  connection.on("me", (/** @type {Me} */ me) => {
    player = me.player;
    tabs?.postMessage(player?.id ?? null);
    // Whatever was in it, a pupil's page is not left for the next child.
    const { pupil } = document.body.dataset;
    if (pupil) {
      const onward = () => location.replace(player ? "/classes/" : "/join/#out");
      reloadIfStillStale(() => String(player?.id) !== pupil, onward);
    }
    // A form or a lesson would lose the work in it.
    // An error page was made without knowing whom it is for.
    else if ("member" in document.body.dataset && !document.querySelector("form.fields, #lesson")) {
      reloadIfStillStale(
        () =>
          (player?.name ?? "") !== document.body.dataset.member && !(player === null && isSeated()),
      );
    }
    // Once for each ban. Whatever it forbids has a page that explains it again.
    const ban = me.ban && JSON.stringify([player?.id, me.ban]);
    if (wasBanned && !ban && document.querySelector("#ban-explained")) location.assign("/");
    wasBanned = ban !== null;
    if (ban !== explained || !ban) explainBan(me.ban);
    if (!ban && explained) remember("ban", null);
    explained = ban;
  });
}

/** A player who has lost their session mid-game is sent to sign in by the game's own check. */
function isSeated() {
  return document.querySelector("#resign:not([hidden])") !== null;
}

function openChannel() {
  try {
    return new BroadcastChannel("player");
  } catch {
    return null; // some browsers count it as storage, and block it
  }
}

/** @param {Ban | null} ban */
function explainBan(ban) {
  const dialog = findDialog("#ban");
  if (!ban || document.querySelector("#ban-explained")) return dialog.close();
  const language = document.documentElement.lang;
  const date = new Date(ban.until ?? 0).toLocaleString(dateLanguage(), {
    dateStyle: "long",
    timeStyle: "short",
  });
  setText(find("b", dialog), ban.reason[language]);
  setText(
    find(".until", dialog),
    ban.until ? gettext("The ban ends: %(date)s.", { date }) : gettext("The ban has no end date."),
  );
  if (!dialog.open) showModal(dialog);
}

/**
 * For a page on which the server wrote the players' names.
 * @param {import("./connection.js").Connection} connection It watches a game that has not begun.
 */
export function reloadWhenRenamed(connection) {
  /** @type {string | undefined} */
  let first;
  connection.on("game", ({ status, seats }) => {
    const seated = JSON.stringify(seats);
    first ??= seated;
    if (status !== "active") reloadIfStillStale(() => seated !== first);
  });
}
