/** The bar above and the bar below the board: name, turn, connection and clock. */

import { announce } from "../site/announce.js";
import { formatClock, remainingMs } from "../site/clock.js";
import { find, icon, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { emblemOf } from "../site/names.js";
import { chime } from "../site/sound.js";
import { setSubject } from "../site/title.js";

const LOW_TIME_MS = 20_000;

/** @param {import("./page.js").AnyPage} page */
export function mountSeats(page) {
  const { game, kit, playback, board } = page;
  const bars = [find("#near-seat"), find("#far-seat")];
  const namePlaces = /** @type {NodeListOf<HTMLElement>} */ (
    document.querySelectorAll("[data-name-of]")
  );
  const warned = [false, false];

  /** @param {number} seat */
  function shownMs(seat) {
    const { clock, status } = game.state;
    if (clock && status === "finished" && playback.ply < playback.lastPly) {
      for (let ply = playback.ply; ply > 0; ply--) {
        if (playback.moverOf(ply) === seat) return clock.after_moves_ms[ply - 1];
      }
      return clock.initial_ms + clock.extra_ms[seat];
    }
    return remainingMs(game.state, seat, game.now());
  }

  /**
   * @param {HTMLElement} bar
   * @param {number} seat
   */
  function draw(bar, seat) {
    const mine = seat === game.seat;
    const toMove = page.shownTurn === seat;
    const { offline } = game.state.seats[seat];
    const { starter } = game.state;
    if (bar.dataset.seat !== String(seat) || bar.dataset.starter !== String(starter)) {
      Object.assign(bar.dataset, { seat, starter });
      bar.className = `seat seat-${seat}`;
      const pieces = kit.sideMark?.(seat, starter) ?? "";
      find(".emblem", bar).replaceChildren(icon(emblemOf(seat)), pieces);
    }
    setText(find(".seat-name", bar), game.names[seat]);
    bar.classList.toggle("to-move", toMove);
    bar.classList.toggle("offline", offline && !mine);
    setText(find(".seat-status", bar), statusOf(seat, toMove, offline));

    const clock = find(".clock", bar);
    const leftMs = shownMs(seat);
    // Or a clock of 30 s a move would be low for most of each turn.
    const lowMs = Math.min(LOW_TIME_MS, (game.state.clock?.initial_ms ?? 0) / 3);
    const low = game.state.clock !== null && leftMs < lowMs;
    clock.hidden = game.state.clock === null;
    clock.classList.toggle("low", low);
    // Cut off, the page can't know whether the opponent has moved, or the server has stopped.
    clock.classList.toggle("unsure", game.reconnecting && game.state.status === "active");
    setText(clock, formatClock(leftMs));
    if (leftMs > 2 * lowMs) warned[seat] = false;
    if ((mine || game.bothSides) && low && game.playing && !warned[seat]) {
      warned[seat] = true;
      chime("hurry");
      announce(gettext("Your time is running out."));
    }
  }

  /**
   * @param {number} seat
   * @param {boolean} toMove
   * @param {boolean} offline
   */
  function statusOf(seat, toMove, offline) {
    if (game.bothSides) return toMove && game.playing ? gettext("Your turn") : "";
    if (game.state.paused && !offline) return seat === game.seat ? gettext("You") : "";
    if (seat === game.seat) {
      return (
        deliveryText(toMove) ?? (toMove && game.playing ? gettext("Your turn") : gettext("You"))
      );
    }
    if (game.state.status !== "active" || game.atLeisure) return toMove ? gettext("To move") : "";
    if (offline) return gettext("Offline");
    if (toMove) return gettext("Thinking…");
    return game.state.seats[seat].player.kind === "bot" ? gettext("Ready") : gettext("Online");
  }

  /**
   * How the player's last move went. With a clock, only a failure is worth the distraction.
   * @param {boolean} toMove
   */
  function deliveryText(toMove) {
    const { delivery, state } = game;
    if (delivery === "failed") return gettext("Not sent");
    if (page.onwardDelivery && delivery === "sent") return toMove ? null : page.onwardDelivery();
    if (state.clock || game.againstBot || !game.playing) return null;
    if (delivery === "sending") return gettext("Sending…");
    const moved = playback.hasMoved(game.seat);
    return moved && !toMove ? gettext("Move sent") : null;
  }

  page.onDraw(() => {
    // A moderator may take a name away, or a player delete their account.
    for (const place of namePlaces) {
      const seat = Number(place.dataset.nameOf);
      setText(place, game.names[seat]);
      place
        .closest("a")
        ?.toggleAttribute("hidden", game.state.seats[seat].player.kind === "deleted");
    }
    setSubject(game.names.join(" – "));
    draw(bars[0], board.bottom);
    draw(bars[1], 1 - board.bottom);
  });
}
