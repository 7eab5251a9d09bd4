/** A rematch as one of its players sees it: its words, its choices and its commands. */

import { secondsLeft } from "../site/clock.js";
import { guardAgainstStrayTaps } from "../site/dialogs.js";
import { formFields, submit } from "../site/forms.js";
import { gettext } from "../site/i18n.js";
import { nameOf } from "../site/names.js";
import { refusalText } from "../site/refusals.js";

/**
 * @typedef {object} Rematch
 * @property {string} game
 * @property {import("../site/names.js").Player} opponent
 * @property {string} state
 * @property {boolean} by_me Whether the viewer is who asked, declined, withdrew, went or was silent.
 * @property {boolean} back Whether an opponent who had gone is online again.
 * @property {number | null} deadline
 * @property {number | null} askable_until
 * @property {string | null} next
 * @property {boolean} next_set What is asked for is the next set of a match.
 */

/**
 * A request ends at its deadline on the screen too, even if the server can't be heard to say so.
 * @param {Rematch | undefined} rematch
 * @param {number} nowMs
 * @returns {Rematch | undefined}
 */
export function asOf(rematch, nowMs) {
  if (rematch?.state !== "asked" || nowMs < (rematch.deadline ?? Infinity)) return rematch;
  return { ...rematch, state: "unanswered", by_me: !rematch.by_me, deadline: null };
}

/** @param {Rematch | undefined} rematch */
export function isIncoming(rematch) {
  return rematch?.state === "asked" && !rematch.by_me;
}

/**
 * @param {Rematch} rematch
 * @param {number} nowMs
 */
export function rematchText({ state, by_me: mine, back, opponent, deadline }, nowMs) {
  const seconds = secondsLeft((deadline ?? 0) - nowMs);
  const values = { name: nameOf(opponent), seconds };
  switch (state) {
    case "asked":
      return mine
        ? gettext("Waiting for %(name)s… %(seconds)s s", values)
        : gettext("%(name)s wants a rematch", values);
    case "started":
      return gettext("The rematch has started");
    case "declined":
      return mine ? gettext("You declined") : gettext("%(name)s declined", values);
    case "withdrawn":
      return mine
        ? gettext("You withdrew your request")
        : gettext("%(name)s withdrew the request", values);
    case "gone":
      if (back) return gettext("%(name)s is back", values);
      return mine
        ? gettext("The request ended while you were offline")
        : gettext("%(name)s is no longer here", values);
    case "elsewhere":
      return mine
        ? gettext("You moved on to another game")
        : gettext("%(name)s moved on to another game", values);
    case "unanswered":
      return mine
        ? gettext("You missed a rematch request")
        : gettext("%(name)s didn't answer", values);
    case "closed":
      return gettext("This series is over.");
    case "restarted":
      return gettext("The server restarted, so the request was dropped");
    default:
      return "";
  }
}

/**
 * @param {import("../site/connection.js").Connection} connection
 * @param {string} game
 * @param {"ask" | "accept" | "decline" | "withdraw"} choice
 * @returns {Promise<string | null>} What to tell the player, if it was refused.
 */
export async function sendChoice(connection, game, choice) {
  const refusal = await (choice === "accept" || choice === "decline"
    ? connection.send("answer_rematch", { game, accept: choice === "accept" })
    : connection.send(`${choice}_rematch`, { game }));
  // These two lost a race, and the new state says more than the refusal would.
  const explained = refusal === null || refusal === "superseded" || refusal === "no_request";
  return explained ? null : refusalText(refusal);
}

/**
 * After a game at leisure, asks by a challenge, and goes to it.
 * @param {HTMLFormElement} form
 * @returns {Promise<string | null>} The code of a refusal that the card can explain.
 */
export async function challengeAgain(form) {
  const request = { method: "POST", body: formFields(form) };
  const response = await fetch(form.action, request).catch(() => null);
  if (!response) return "disconnected";
  const refusal = response.headers.get("Mangala-Refusal");
  if (refusal === "cannot_meet" || refusal === "banned" || refusal === "too_fast") return refusal;
  if (response.ok) location.assign(response.url);
  else submit(form); // any other refusal has a page that says what to do
  return null;
}

/**
 * Shows these controls and hides the others. One that has just appeared ignores taps for a moment.
 * @param {HTMLElement} within
 * @param {string[]} choices
 */
export function showChoices(within, choices) {
  const controls = /** @type {HTMLElement[]} */ ([...within.querySelectorAll("[data-choice]")]);
  const before = controls.filter((control) => !control.hidden);
  const after = controls.filter((control) => choices.includes(control.dataset.choice ?? ""));
  for (const control of controls) control.hidden = !after.includes(control);
  for (const control of after) {
    // A button that is left alone widens over its neighbour's place.
    if (!before.includes(control) || after.length < before.length) guardAgainstStrayTaps(control);
  }
}
