/** The match on a set's page: the break before the next set, and giving up. */

import { RANK } from "../game/notice.js";
import { announce } from "../site/announce.js";
import { confirmFirst } from "../site/dialogs.js";
import { find, onPress, setEnabled } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { refusalText } from "../site/refusals.js";
import { chime } from "../site/sound.js";
import { askAttention } from "../site/title.js";
import { annulmentText, breakText, matchVerdict } from "./match_words.js";

/** @typedef {import("./match_words.js").Match} Match */

export class MatchCard {
  #page;
  #rematchCard;
  #nextSet = find("[data-choice=next-set]");

  /**
   * @param {import("../game/page.js").GamePage} page
   * @param {import("./card.js").RematchCard} rematchCard
   * @param {Match} match
   */
  constructor(page, rematchCard, match) {
    const { game, card } = page;
    this.#page = page;
    this.#rematchCard = rematchCard;
    this.match = match;
    card.reword = (verdict) => matchVerdict(this.match, game.state.set, verdict, game);
    onPress(this.#nextSet, () => this.#askForNextSet());
    for (const button of [find("#give-up"), find("[data-choice=give-up]")]) {
      onPress(button, () => this.#giveUp());
    }
    page.notices.add(RANK.urgent, () => this.#notice());
    page.notices.add(RANK.commentary, () => {
      const text = annulmentText(this.match);
      return text && !game.state.outcome ? { key: "annulled", text } : null;
    });
    page.onDraw(() => this.#draw());
    if (this.#inBreak && game.seated && location.hash !== "#replay") card.open();
  }

  /** The news of the match may trail that of the set's end. */
  get #inBreak() {
    const { outcome, set } = this.#page.game.state;
    return outcome !== null && !this.match.ending && set === this.match.boxes.length;
  }

  /** @param {Match[]} matches */
  update(matches) {
    const { game, card } = this.#page;
    const before = this.match;
    this.match = matches.find(({ id }) => id === before.id) ?? before;
    const { next_set: next, ending } = this.match;
    if (!before.next_set || game.state.set !== this.match.boxes.length) return;
    if (ending) card.tell(false);
    else if (next && next.ready !== before.next_set.ready) {
      announce(this.#text);
      if (this.#opponentIsReady) chime("attention");
    }
  }

  /** @returns {import("./card.js").View | null} */
  view() {
    if (!this.#inBreak) return null;
    const { seated, bothSides } = this.#page.game;
    const choices = seated ? ["next-set", ...(bothSides ? [] : ["give-up"])] : ["home"];
    return { text: this.#text, choices, asking: this.#opponentIsReady };
  }

  get #text() {
    const { game } = this.#page;
    return breakText(this.match, game, game.connection.now());
  }

  get #opponentIsReady() {
    const { seat } = this.#page.game;
    return seat !== null && this.match.next_set?.ready === 1 - seat;
  }

  get #ready() {
    return this.match.next_set?.ready === (this.#page.game.seat ?? -1);
  }

  #askForNextSet() {
    this.#rematchCard.saidYes = true;
    const { game } = this.#page;
    // At one device, one press is both players'.
    if (game.bothSides) game.act("next_set", { for_opponent: true });
    return this.#send("next_set");
  }

  async #giveUp() {
    const sure = await confirmFirst({
      title: gettext("Give up the match?"),
      text: gettext("Your opponent wins the whole match, whatever the score."),
      yes: gettext("Give up the match"),
      no: gettext("Keep playing"),
    });
    if (sure) await this.#send("give_up_match");
  }

  /** @param {string} command */
  async #send(command) {
    const { game, card, notices } = this.#page;
    const refusal = await game.connection.send(command, { game: game.state.id });
    if (!refusal) return;
    if (card.dialog.open) this.#rematchCard.showRefusal(refusalText(refusal));
    else notices.flash(refusalText(refusal));
  }

  #draw() {
    const { game, card } = this.#page;
    setEnabled(this.#nextSet, !this.#ready);
    const attention = this.#inBreak && this.#opponentIsReady;
    askAttention("next set", attention ? gettext("Next set") : null);
    if (this.match.ending) delete card.dialog.dataset.betweenSets;
    else card.dialog.dataset.betweenSets = game.state.clock ? "timed" : "";
  }

  /**
   * For someone who has closed the card.
   * @returns {import("../game/notice.js").Notice | null}
   */
  #notice() {
    const { game, card, playback } = this.#page;
    if (!this.#inBreak || card.dialog.open || (playback.following && !playback.settled))
      return null;
    const text = this.#text;
    // With no clock counting down, whoever steps through the set is left to it.
    if (!playback.following && (!game.seated || !text)) return null;
    if (!game.seated || this.#ready) return text ? { key: "break", text } : null;
    const choices = [
      { label: gettext("Next set"), run: () => this.#askForNextSet(), primary: true },
    ];
    return { key: "next set", text: text || gettext("The match goes on."), choices };
  }
}
