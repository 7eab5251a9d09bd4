/** The game over card. */

import { announce } from "../site/announce.js";
import { guardAgainstStrayTaps } from "../site/dialogs.js";
import { element, find, findDialog, icon, onPress, setText } from "../site/dom.js";
import { gettext, ngettext } from "../site/i18n.js";
import { emblemOf } from "../site/names.js";
import { chime } from "../site/sound.js";
import { outcomeReason, outcomeTitle } from "./outcome.js";

// A player who reloads soon after the end is still at the board, not studying a replay.
const RECENT_MS = 10 * 60 * 1000;
const AFTER_LAST_MOVE_MS = 500;
// More letters than this would be broken across two lines on a phone.
const LONG_WORD = 13;

/**
 * @typedef {object} Verdict What the card says.
 * @property {string} title
 * @property {string} reason
 * @property {number | null} winner
 * @property {Array<{number: string, unit: string}> | null} tallies By seat.
 */

export class ResultCard {
  dialog = findDialog("#result");
  /** @type {(ofTheGame: Verdict) => Verdict} A match has its own words for a set and for its end. */
  reword = (verdict) => verdict;
  #page;
  #drawn = "";
  #told = "";

  /** @param {import("./page.js").AnyPage} page */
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
    const ageMs = game.now() - (game.state.outcome?.at ?? 0);
    if (game.state.outcome && game.seated && ageMs < RECENT_MS && location.hash !== "#replay")
      this.open();
    page.onDraw(() => {
      if (this.dialog.open) this.#draw();
      const annulled = game.state.outcome?.annulled;
      if (told === annulled || (playback.following && !playback.settled)) return;
      told = annulled;
      setTimeout(() => this.tell(), AFTER_LAST_MOVE_MS);
    });
  }

  open() {
    if (!this.#page.game.state.outcome || this.dialog.open) return;
    this.#draw();
    guardAgainstStrayTaps(this.dialog);
    this.dialog.show();
    find(".play-area").classList.add("with-result");
    // Not a button, or a key meant for the board would press it.
    find("h2", this.dialog).focus();
  }

  /** @param {import("./state.js").Outcome} outcome */
  #verdict(outcome) {
    const { game, kit, playback } = this.#page;
    const explained =
      outcome.ending === "played_out" && !outcome.annulled
        ? kit.explainEnd?.(playback.frames[playback.lastPly], game.seat, game.names)
        : null;
    const reason = explained ?? outcomeReason(outcome, game.seat, game.names, game.banned);
    const tally = (/** @type {number} */ stones) => ({
      number: String(stones),
      unit: ngettext("stone", "stones", stones),
    });
    return this.reword({
      title: outcomeTitle(outcome, game.seat, game.names),
      reason: game.takeBacks ? `${reason} ${gettext("Turns were taken back.")}` : reason,
      winner: outcome.annulled ? null : outcome.winner,
      tallies: game.state.score?.map(tally) ?? null,
    });
  }

  #draw() {
    const { game, kit, board, playback } = this.#page;
    const { outcome, starter } = game.state;
    if (!outcome) return;
    const verdict = this.#verdict(outcome);
    const facts = JSON.stringify([verdict, game.names, board.bottom, playback.moves, starter]);
    if (facts === this.#drawn) return;
    this.#drawn = facts;
    const { title, reason, winner, tallies } = verdict;
    setText(find("h2", this.dialog), title);
    find("h2", this.dialog).classList.toggle(
      "long",
      title.split(" ").some((word) => word.length > LONG_WORD),
    );
    setText(find(".reason", this.dialog), reason);
    // With no score to show, the card shows the board that it covers.
    const picture = find(".final", this.dialog);
    picture.hidden = tallies !== null;
    if (!tallies)
      kit.mountPicture(picture, playback.frames[playback.lastPly], starter, board.bottom);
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
        element(
          "dd",
          {},
          ...(tallies ? figure(tallies[seat]) : [kit.sideMark?.(seat, starter) ?? ""]),
          element("small", { class: "rating" }),
        ),
      );
      column.classList.toggle("winner", winner === seat);
      return column;
    });
    find(".columns", this.dialog).replaceChildren(...columns);
  }

  close() {
    if (!this.dialog.open) return;
    const hadFocus = this.dialog.contains(document.activeElement);
    this.dialog.close();
    find(".play-area").classList.remove("with-result");
    if (hadFocus) find("#show-result").focus();
  }

  /**
   * Says how it ended, once: the news of a match's end and of its last set's may both come.
   * @param {boolean} [withReason] That of the game.
   */
  tell(withReason = true) {
    const { game, playback } = this.#page;
    const { outcome } = game.state;
    if (!outcome) return;
    const { title, winner } = this.#verdict(outcome);
    if (this.#told === `${title} ${outcome.annulled}`) return;
    this.#told = `${title} ${outcome.annulled}`;
    announce(title);
    if (withReason) announce(outcomeReason(outcome, game.seat, game.names, game.banned));
    chime(game.seat !== null && winner === game.seat ? "win" : "end");
    // A spectator who is looking at earlier moves is left to them.
    if (game.seated || playback.following) this.open();
  }
}

/** @param {{number: string, unit: string}} tally */
function figure({ number, unit }) {
  return [element("strong", {}, number), " ", element("span", {}, unit)];
}
