/** How the viewer's messages to a mesh player are faring, and what to say about it. */

import { confirmFirst } from "../site/dialogs.js";
import { gettext } from "../site/i18n.js";

/**
 * @typedef {{id: number, kind: string, code: string, said: string, can_resend: boolean}} Note
 * @typedef {object} Report
 * @property {{command: string, status: string, failure: string} | null} last
 * @property {Note | null} note
 * @property {string | null} differs How the game stands for the peer, if not as it does here.
 * @property {boolean} unverified
 * @property {boolean} blocked
 * @property {boolean} gateway
 * @typedef {import("../game/notice.js").Notice} Notice
 */

export class Delivery {
  /** @type {Report | null} */
  #report = null;
  #sendAgain;

  /**
   * @param {import("../site/connection.js").Connection} connection
   * @param {string} game
   * @param {{changed: () => void, refused: (code: string) => void}} listeners
   */
  constructor(connection, game, { changed, refused }) {
    connection.whenConnected(() => connection.send("watch_delivery", { game }));
    connection.on("mesh", (report) => {
      this.#report = report;
      changed();
    });
    this.#sendAgain = async () => {
      const refusal = await connection.send("send_again", { game });
      if (refusal && refusal !== "nothing_to_send") refused(refusal);
    };
  }

  /** A word or two about the last message. */
  get status() {
    /** @type {Record<string, string>} */
    const texts = {
      sending: gettext("Sending…"),
      sent: gettext("Sent"),
      delivered: gettext("Delivered"),
      failed: gettext("Not sent"),
    };
    return texts[this.#report?.last?.status ?? ""] ?? null;
  }

  /** @returns {Notice | null} */
  get difference() {
    /** @type {Record<string, string>} */
    const texts = {
      playing: gettext("Their client seems to have missed this ending, and plays on."),
      draw: gettext("Their client has this game as a draw."),
      your_win: gettext("Their client has this game as your win."),
      their_win: gettext("Their client has this game as their win."),
      no_result: gettext("Their client has ended this game without a result."),
    };
    const text = texts[this.#report?.differs ?? ""];
    return text ? { key: `mesh ${text}`, text, tone: "warning" } : null;
  }

  /** @returns {Notice | null} Whatever stands in the game's way. */
  get trouble() {
    if (!this.#report) return null;
    const { last, note, unverified, blocked, gateway } = this.#report;
    /** @type {(key: string, text: string, choices?: Notice["choices"]) => Notice} */
    const warn = (key, text, choices) => ({ key: `mesh ${key}`, text, tone: "warning", choices });
    if (last?.status === "failed") {
      const again = { label: gettext("↻ Send again"), run: this.#sendAgain, key: "r" };
      return warn("failed", failureText(last.failure), [{ ...again, primary: true }]);
    }
    if (note?.kind === "they_refused") {
      const details = { label: gettext("Details"), run: () => this.#explain(note), key: "r" };
      return warn(`${note.id}`, gettext("Their client refused what you sent."), [details]);
    }
    if (this.difference) return this.difference;
    if (blocked) return warn("blocked", gettext("You blocked them, so their moves are dropped."));
    if (unverified) return warn("unverified", gettext("A message waits until it can be verified."));
    if (note) return warn(`${note.id}`, gettext("They sent something that the rules don't allow."));
    return gateway
      ? null
      : warn("gateway", gettext("The mesh is out of reach. Messages will wait."));
  }

  /** @param {Note} note */
  async #explain({ said, code, can_resend }) {
    const again = await confirmFirst({
      title: gettext("Their client refused what you sent."),
      text: gettext("It said: “%(said)s” (%(code)s)", { said, code }),
      yes: can_resend ? gettext("↻ Send again") : gettext("Go to my notes"),
      no: gettext("Close"),
    });
    if (again && can_resend) this.#sendAgain();
    else if (again) location.assign("/games/mesh/");
  }
}

/** @param {string} failure */
function failureText(failure) {
  /** @type {Record<string, string>} */
  const texts = {
    unknown: gettext("Not sent: nobody on the mesh knows this address."),
    stamp: gettext("Not sent: their stamp cost is too high."),
    node: gettext("Not sent: the propagation node didn't take it."),
  };
  return texts[failure] ?? gettext("Not sent: they couldn't be reached.");
}
