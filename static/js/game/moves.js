/** The move list, and stepping through it by buttons and keys. */

import { announce } from "../site/announce.js";
import { element, find, isShortcut, onPress, setEnabled } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { markCurrentRow, writeDown } from "./scoresheet.js";

/** @param {import("./page.js").AnyPage} page */
export function mountMoves(page) {
  const { game, kit, playback } = page;
  const list = find("#moves");
  /** @type {Record<string, () => number>} */
  const steps = {
    Home: () => 0,
    ArrowLeft: () => playback.ply - 1,
    ArrowRight: () => playback.ply + 1,
    End: () => playback.lastPly,
  };
  /** @type {HTMLElement[]} */
  const chips = [];
  /** @type {string[]} */
  let listed = [];
  let markedPly = -1;
  let named = game.names.join();

  /** @param {number} ply */
  function narrate(ply) {
    if (ply === 0) return gettext("The start of the game.");
    const sentence = kit.narrate(playback.frames[ply], game.seat, game.names);
    return gettext("Move %(number)s: %(sentence)s", { number: playback.numbers[ply], sentence });
  }

  /** @param {number} ply */
  function go(ply) {
    if (ply < 0 || ply > playback.lastPly || ply === playback.ply) return;
    playback.goTo(ply);
    announce(narrate(ply));
  }

  /** @param {number} ply */
  function makeChip(ply) {
    const seat = playback.moverOf(ply);
    const label = narrate(ply);
    const attributes = { type: "button", class: `move seat-${seat}`, tabindex: "-1", title: label };
    const chip = element("button", { ...attributes, "aria-label": label });
    chip.append(...kit.chip(playback.frames[ply], game.state.starter));
    chip.classList.toggle("wordy", chip.querySelector(".written") !== null);
    onPress(chip, () => go(ply));
    return chip;
  }

  function drawList() {
    // While following, a move is listed only once the board has come to it.
    const moves = playback.moves.slice(0, playback.following ? playback.ply : undefined);
    if (named !== game.names.join() || listed.some((move, index) => move !== moves[index])) {
      named = game.names.join();
      chips.length = 0;
      list.replaceChildren();
      markedPly = -1;
    }
    listed = moves;
    while (chips.length < moves.length) {
      const ply = chips.length + 1;
      chips.push(makeChip(ply));
      writeDown(list, playback.numbers[ply], playback.moverOf(ply), chips[ply - 1]);
    }
    if (markedPly === playback.ply) return;
    markedPly = playback.ply;
    const current = chips[Math.max(0, markedPly - 1)];
    for (const [index, chip] of chips.entries()) {
      chip.setAttribute("aria-current", String(index + 1 === markedPly));
      chip.tabIndex = chip === current ? 0 : -1;
    }
    markCurrentRow(list);
    if (list.contains(document.activeElement)) current?.focus();
    if (!current) return;
    list.scrollTo({
      left: current.offsetLeft + (current.offsetWidth - list.clientWidth) / 2,
      top: current.offsetTop + (current.offsetHeight - list.clientHeight) / 2,
    });
  }

  for (const [key, target] of Object.entries(steps)) {
    const button = find(`[data-step=${key}]`);
    const backward = key === "Home" || key === "ArrowLeft";
    onPress(button, () => go(target()));
    page.onDraw(() => setEnabled(button, playback.ply !== (backward ? 0 : playback.lastPly)));
  }

  // Captured, so that it comes before the board, whose arrows these are during play.
  addEventListener(
    "keydown",
    (event) => {
      const onHistory = event.target instanceof Element && event.target.closest("#history");
      if (!(event.key in steps) || !isShortcut(event) || (game.playing && !onHistory)) return;
      event.preventDefault();
      go(steps[event.key]());
    },
    true,
  );
  page.onDraw(drawList);
  // Turning a phone changes the list from a row to a grid.
  new ResizeObserver(() => (markedPly = -1)).observe(list);
}
