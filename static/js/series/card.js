/** The rematch part of the game over card. */

import { RANK } from "../game/notice.js";
import { outcomeTitle } from "../game/outcome.js";
import { announce } from "../site/announce.js";
import { find, onPress, setEnabled, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { refusalText } from "../site/refusals.js";
import { gameUrl } from "../site/shell.js";
import { chime } from "../site/sound.js";
import { askAttention } from "../site/title.js";
import {
  asOf,
  challengeAgain,
  isIncoming,
  rematchText,
  sendChoice,
  showChoices,
} from "./rematch.js";

/**
 * @typedef {import("./rematch.js").Rematch} Rematch
 * @typedef {{text: string, choices: string[], asking?: boolean}} View
 */

const REFUSAL_STAYS_MS = 5000;
// The news that a rematch is possible may trail the news of the ending by a poll.
const NEWS_WITHIN_MS = 5000;

export class RematchCard {
  #page;
  #choices = find("#rematch-choices");
  /** @type {Rematch | undefined} */
  #rematch;
  #refusal = { text: "", untilMs: 0 };
  /** A request has come, and the card has yet to open for it. */
  #toOpen = false;
  /** After a game at leisure, the opponent's request is a challenge. */
  #challenged = false;
  /** After a game at leisure, a block, a ban or a deleted account keeps the players apart. */
  #closed;
  #gameOff;
  /** Whether this is the tab that the player said yes in. */
  saidYes = false;
  /**
   * Where "Next game" leads.
   * @type {{game: string, live: boolean, label: string, started: string} | null}
   */
  next = null;
  /** @type {Array<{view: () => View | null}>} Those that have the card before a rematch does. */
  firstCallers = [];

  /**
   * @param {import("../game/page.js").GamePage} page
   * @param {{rematches: Rematch[], closed: boolean, game_off: boolean}} served
   */
  constructor(page, { rematches, closed, game_off: gameOff }) {
    this.#gameOff = gameOff;
    this.#closed = closed;
    this.#page = page;
    const { connection, state } = page.game;
    const ours = (/** @type {Rematch[]} */ all) =>
      all.find(({ game, next_set }) => game === state.id && !next_set && !state.arranged);
    this.#rematch = ours(rematches);
    this.#toOpen = isIncoming(this.#rematch);
    connection.on("rematches", (news) => this.#update(ours(news.rematches)));
    connection.on("me", ({ games_off: off }) => {
      if (off) this.#gameOff = off.includes(state.rules);
    });
    connection.on("waiting", (news) => {
      this.#challenged = news.rematch_of.includes(state.id);
    });

    const control = (/** @type {string} */ name) => find(`[data-choice=${name}]`, this.#choices);
    onPress(control("ask"), () => this.#send(isIncoming(this.#rematch) ? "accept" : "ask"));
    onPress(control("decline"), () => this.#send("decline"));
    onPress(control("withdraw"), () => this.#send("withdraw"));
    page.notices.add(RANK.urgent, () => this.#notice());
    page.onDraw(() => this.#draw());
  }

  /** @param {Rematch | undefined} rematch */
  #update(rematch) {
    const before = this.#rematch;
    this.#rematch = rematch;
    if (!rematch || JSON.stringify(rematch) === JSON.stringify(before)) return;
    this.#refusal.untilMs = 0;
    const { connection, state } = this.#page.game;
    // What has started after a set may be no rematch, and is told when the series knows.
    const told = state.sets > 1 && rematch.state === "started";
    const text = told ? "" : rematchText(rematch, connection.now());
    if (text) announce(text);
    this.#toOpen = isIncoming(rematch);
    if (this.#toOpen) chime("attention");
    this.#page.draw();
  }

  /** @param {"ask" | "accept" | "decline" | "withdraw"} choice */
  async #send(choice) {
    const { connection, state } = this.#page.game;
    this.saidYes = choice === "ask" || choice === "accept";
    const text = await (this.#page.game.atLeisure
      ? this.#challenge()
      : sendChoice(connection, state.id, choice));
    if (text) this.showRefusal(text);
  }

  /** @param {string} text */
  showRefusal(text) {
    this.#refusal = { text, untilMs: performance.now() + REFUSAL_STAYS_MS };
    announce(text);
  }

  async #challenge() {
    const refusal = await challengeAgain(/** @type {HTMLFormElement} */ (find("#challenge-again")));
    this.#closed = refusal === "cannot_meet";
    return refusal && refusalText(refusal);
  }

  /** @returns {View} */
  #view() {
    const [first] = this.firstCallers.flatMap((caller) => caller.view() ?? []);
    if (first) return first;
    const { seat, state, connection, names, atLeisure } = this.#page.game;
    if (this.next) {
      const text = this.next.live ? this.next.started : "";
      return { text, choices: ["next", "home"] };
    }
    if (seat === null || state.arranged) return { text: "", choices: ["home"] };
    const deleted = state.seats.some(({ player }) => player.kind === "deleted");
    if (state.outcome?.ending === "left" || this.#closed || deleted) {
      return { text: refusalText("series_over"), choices: ["home"] };
    }
    if (this.#gameOff) return { text: refusalText("game_off"), choices: ["home"] };
    if (atLeisure) {
      const asked = gettext("%(name)s wants a rematch", { name: names[1 - seat] });
      return { text: this.#challenged ? asked : "", choices: ["ask", "home"] };
    }
    const rematch = this.#rematch;
    const justEnded = connection.now() < (state.outcome?.at ?? 0) + NEWS_WITHIN_MS;
    if (!rematch && justEnded) return { text: "", choices: ["ask", "home"] };
    const text = rematch ? rematchText(rematch, connection.now()) : "";
    if (rematch?.state === "asked") {
      return { text, choices: ["ask", rematch.by_me ? "withdraw" : "decline"] };
    }
    if (rematch?.state === "started") return { text, choices: ["ask", "home"] };
    if (connection.now() < (rematch?.askable_until ?? 0)) return { text, choices: ["ask", "home"] };
    return { text: text || refusalText("too_late"), choices: ["home"] };
  }

  #draw() {
    const { game, card, playback } = this.#page;
    if (!game.state.outcome) return;
    this.#rematch = asOf(this.#rematch, game.connection.now());
    if (this.#toOpen && (playback.settled || !playback.following)) {
      this.#toOpen = false;
      card.open();
    }
    const { text, choices, asking = false } = this.#view();
    const status = find("#rematch-status");
    const refused = performance.now() < this.#refusal.untilMs;
    setText(status, refused ? this.#refusal.text : text);
    status.classList.toggle("asking", asking || isIncoming(this.#rematch) || this.#challenged);
    card.dialog.toggleAttribute("data-parted", this.#closed || this.#rematch?.state === "closed");
    askAttention("rematch", isIncoming(this.#rematch) ? text : null);

    const focused = document.activeElement;
    showChoices(this.#choices, choices);
    if (focused instanceof HTMLElement && focused.hidden) find("h2", card.dialog).focus();
    const waiting = this.#rematch?.state === "asked" && this.#rematch.by_me;
    setEnabled(find("[data-choice=ask]", this.#choices), !waiting);
    find("[data-choice=home]", this.#choices).classList.toggle("primary", choices[0] === "home");
    if (this.next) {
      const link = find("[data-choice=next]", this.#choices);
      link.setAttribute("href", gameUrl(this.next.game));
      setText(link, this.next.label);
    }
  }

  /**
   * For someone who has closed the card.
   * @returns {import("../game/notice.js").Notice | null}
   */
  #notice() {
    const { next } = this;
    const { game, card, playback } = this.#page;
    if (next?.live && playback.following) {
      const run = () => location.assign(gameUrl(next.game));
      const choices = [{ label: next.label, run, primary: true }];
      const { outcome } = game.state;
      const annulled = outcome?.annulled
        ? `${outcomeTitle(outcome, game.seat, game.names)}\u00a0· `
        : "";
      return { key: "next", text: annulled + next.started, choices };
    }
    const rematch = this.#rematch;
    if (card.dialog.open || next || !rematch || rematch.state === "unasked") return null;
    if (this.firstCallers.some((caller) => caller.view())) return null;
    if (rematch.state !== "asked" && !playback.following) return null;
    const text = rematchText(rematch, game.connection.now());
    return { key: "rematch", text, choices: [{ label: gettext("Show"), run: () => card.open() }] };
  }
}
