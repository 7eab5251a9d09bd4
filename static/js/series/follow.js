/** Takes a spectator along to the next game or set, unless they would rather stay. */

import { RANK } from "../game/notice.js";
import { announce } from "../site/announce.js";
import { secondsLeft } from "../site/clock.js";
import { find, onPress } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { gameUrl } from "../site/shell.js";
import { showToast } from "../site/toast.js";

const COUNTDOWN_MS = 8000;

export class Follower {
  #page;
  /** @type {{game: string, started: string} | null} */
  #next = null;
  /** @type {number | null} It runs once the last move has been shown. */
  #leavesAtMs = null;

  /** @param {import("../game/page.js").GamePage} page */
  constructor(page) {
    this.#page = page;
    onPress(find("[data-choice=stay]"), () => this.#stay());
    page.notices.add(RANK.question, () => this.#notice());
    page.onDraw(() => this.#tick());
  }

  /**
   * @param {string} game
   * @param {string} started The news that it has.
   */
  follow(game, started) {
    this.#next = { game, started };
  }

  /** @returns {import("./card.js").View | null} */
  view() {
    return this.#leavesAtMs === null ? null : { text: this.#text, choices: ["next", "stay"] };
  }

  get #text() {
    const seconds = secondsLeft((this.#leavesAtMs ?? 0) - performance.now());
    return `${this.#next?.started}. ${gettext("Going there in %(seconds)s s.", { seconds })}`;
  }

  #tick() {
    const { game, playback } = this.#page;
    const next = this.#next;
    if (!next) return;
    if (!playback.following) {
      this.#stay();
      showToast({ text: next.started, address: gameUrl(next.game) });
    } else if (this.#leavesAtMs === null) {
      if (!playback.settled || !game.state.outcome) return;
      this.#leavesAtMs = performance.now() + COUNTDOWN_MS;
      announce(this.#text);
    } else if (document.querySelector("dialog[data-modal][open], #rules-panel[open]")) {
      this.#stay();
    } else if (performance.now() >= this.#leavesAtMs) {
      this.#stay();
      location.replace(gameUrl(next.game));
    }
  }

  #stay() {
    this.#next = null;
    this.#leavesAtMs = null;
  }

  /** @returns {import("../game/notice.js").Notice | null} */
  #notice() {
    if (this.#leavesAtMs === null || this.#page.card.dialog.open) return null;
    const choices = [{ label: gettext("Stay here"), run: () => this.#stay() }];
    return { key: "following", text: this.#text, choices };
  }
}
