/** The game over card. */

import { announce } from "../site/announce.js";
import { guardAgainstStrayTaps } from "../site/dialogs.js";
import { element, find, findDialog, icon, onPress, setText } from "../site/dom.js";
import { ngettext } from "../site/i18n.js";
import { emblemOf } from "../site/names.js";
import { chime } from "../site/sound.js";
import { outcomeReason, outcomeTitle } from "./outcome.js";

// A player who reloads soon after the end is still at the board, not studying a replay.
const RECENT_MS = 10 * 60 * 1000;
const AFTER_LAST_MOVE_MS = 500;
// More letters than this would be broken across two lines on a phone.
const LONG_WORD = 13;

export class ResultCard {
  dialog = findDialog("#result");
  #page;
  #drawn = 0;

  /** @param {import("./page.js").GamePage} page */
  constructor(page) {
    this.#page = page;
    const { game, playback } = page;
    onPress(find("#close-result"), () => this.close());
    onPress(find("#show-result"), () => (this.dialog.open ? this.close() : this.open()));
    addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !document.querySelector("dialog[data-modal][open]"))
        this.close();
    });

    // A moderator may change what there is to tell.
    let told = game.state.outcome?.annulled;
    const ageMs = game.connection.now() - (game.state.outcome?.at ?? 0);
    if (
      game.state.outcome &&
      game.seat !== null &&
      ageMs < RECENT_MS &&
      location.hash !== "#replay"
    )
      this.open();
    page.onDraw(() => {
      if (this.dialog.open && this.#drawn !== game.state.version) this.#draw();
      const annulled = game.state.outcome?.annulled;
      if (told === annulled || (playback.following && !playback.settled)) return;
      told = annulled;
      setTimeout(() => this.#tell(), AFTER_LAST_MOVE_MS);
    });
  }

  open() {
    if (!this.#page.game.state.outcome || this.dialog.open) return;
    this.#draw();
    guardAgainstStrayTaps(this.dialog);
    this.dialog.show();
    // Not a button, or a key meant for the board would press it.
    find("h2", this.dialog).focus();
  }

  #draw() {
    const { game, kit, board, playback } = this.#page;
    const { outcome, score, starter, version } = game.state;
    if (!outcome) return;
    this.#drawn = version;
    const title = outcomeTitle(outcome, game.seat, game.names);
    setText(find("h2", this.dialog), title);
    find("h2", this.dialog).classList.toggle(
      "long",
      title.split(" ").some((word) => word.length > LONG_WORD),
    );
    const last = playback.frames[playback.lastPly];
    const reason =
      outcome.ending === "played_out" && !outcome.annulled
        ? kit.explainEnd?.(last, game.seat, game.names)
        : null;
    setText(find(".reason", this.dialog), reason ?? outcomeReason(outcome, game.seat, game.names));
    // With no score to show, the card shows the board that it covers.
    find(".final", this.dialog).hidden = score !== null;
    if (!score) kit.mountPicture(find(".final", this.dialog), last, starter, board.bottom);
    const columns = [board.bottom, 1 - board.bottom].map((seat) => {
      const column = element(
        "div",
        { class: `column seat-${seat}` },
        element(
          "dt",
          {},
          icon(emblemOf(seat)),
          element("span", { translate: "no" }, game.names[seat]),
        ),
        element("dd", {}, ...(score ? tally(score[seat]) : [kit.sideMark?.(seat, starter) ?? ""])),
      );
      column.classList.toggle("winner", outcome.winner === seat && !outcome.annulled);
      return column;
    });
    find(".columns", this.dialog).replaceChildren(...columns);
  }

  close() {
    if (!this.dialog.open) return;
    const hadFocus = this.dialog.contains(document.activeElement);
    this.dialog.close();
    if (hadFocus) find("#show-result").focus();
  }

  #tell() {
    const { game, playback } = this.#page;
    const { outcome } = game.state;
    if (!outcome) return;
    const parts = [outcomeTitle, outcomeReason].map((say) => say(outcome, game.seat, game.names));
    for (const part of parts) announce(part);
    chime(game.seat !== null && outcome.winner === game.seat ? "win" : "end");
    // A spectator who is looking at earlier moves is left to them.
    if (game.seat !== null || playback.following) this.open();
  }
}

/** @param {number} stones */
function tally(stones) {
  const unit = element("span", {}, ngettext("stone", "stones", stones));
  return [element("strong", {}, String(stones)), " ", unit];
}
