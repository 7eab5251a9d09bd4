/** A request for a rematch or the next set, on every page but that of its own game. */

import { announce } from "../site/announce.js";
import { guardAgainstStrayTaps } from "../site/dialogs.js";
import { find, onPress, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { nameOf } from "../site/names.js";
import { gameUrl, isShown } from "../site/shell.js";
import { chime, chimeForStart } from "../site/sound.js";
import { askAttention } from "../site/title.js";
import { showToast } from "../site/toast.js";
import { asOf, isIncoming, rematchText, sendChoice, showChoices } from "./rematch.js";

/** @typedef {import("./rematch.js").Rematch} Rematch */

const REASON_STAYS_MS = 12_000;

/** @param {import("../site/connection.js").Connection} connection */
export function mountRequestBanner(connection) {
  const banner = find("#request");
  /** @type {Rematch | undefined} */
  let shown;
  let changedMs = 0;
  /** @type {string | null} */
  let refusal = null;
  /** Whether this is the tab that the player said yes in. */
  let accepted = false;

  function draw() {
    const current = asOf(shown, connection.now());
    if (current !== shown) changedMs = performance.now();
    shown = current;
    const ended = shown !== undefined && shown.state !== "asked" && shown.state !== "started";
    if (ended && performance.now() - changedMs > REASON_STAYS_MS) shown = undefined;
    if (banner.hidden && shown) guardAgainstStrayTaps(banner);
    banner.hidden = !shown;
    const text = shown ? rematchText(shown, connection.now()) : "";
    askAttention("request", isIncoming(shown) ? text : null);
    if (!shown) return;
    setText(find("p", banner), refusal ?? text);
    find("[data-choice=go]", banner).setAttribute("href", gameUrl(shown.next ?? shown.game));
    const open = shown.next !== null || shown.askable_until !== null;
    if (shown.state !== "asked") showChoices(banner, open ? ["go", "close"] : ["close"]);
    else showChoices(banner, shown.by_me ? ["withdraw"] : ["accept", "decline"]);
  }

  /** @type {Set<string>} */
  const told = new Set();
  /** @param {Rematch} request */
  function tellOfNextSet({ game, opponent }) {
    if (told.has(game)) return;
    told.add(game);
    const text = gettext("%(name)s is ready for the next set.", { name: nameOf(opponent) });
    showToast({ text, address: gameUrl(game) });
  }

  connection.on("rematches", (/** @type {{rematches: Rematch[]}} */ { rematches }) => {
    const before = shown;
    const elsewhere = rematches.filter(({ game }) => !isShown(game));
    elsewhere.filter(({ next_set, by_me }) => next_set && !by_me).forEach(tellOfNextSet);
    const away = elsewhere.filter(({ next_set }) => !next_set);
    const same = away.find(({ game }) => game === before?.game);
    shown = same?.state === "asked" ? same : (away.find(({ state }) => state === "asked") ?? same);
    if (shown?.next && away.some(({ game }) => game === shown?.next)) shown = undefined;
    const facts = (/** @type {Rematch=} */ each) =>
      `${each?.game} ${each?.state} ${each?.by_me} ${each?.back}`;
    if (shown && facts(shown) !== facts(before)) {
      changedMs = performance.now();
      refusal = null;
      announce(rematchText(shown, connection.now()));
      if (shown.next) chimeForStart(shown.next);
      else if (isIncoming(shown)) chime("attention");
      // The asker is taken along too, unless they are at another board or in another window.
      const waiting = before?.by_me && document.hasFocus() && !document.querySelector(".at-board");
      if (shown.next && (accepted || waiting)) location.assign(gameUrl(shown.next));
    }
    draw();
  });

  for (const choice of /** @type {const} */ (["accept", "decline", "withdraw"])) {
    onPress(find(`[data-choice=${choice}]`, banner), async () => {
      if (!shown) return;
      accepted = choice === "accept";
      refusal = await sendChoice(connection, shown.game, choice);
      if (refusal) announce(refusal);
      draw();
    });
  }
  onPress(find("[data-choice=close]", banner), () => {
    shown = undefined;
    draw();
  });
  setInterval(() => shown && draw(), 250);
}
