/**
 * Sends the server what was done without it, and keeps the player's standing for next time.
 *
 * A deed leaves the device only once the server has answered, and the server takes a repeat as
 * nothing new. Each goes with the ticket of whoever did it, whoever is signed in by now.
 */

import { abortAfter } from "../site/delays.js";
import { tokenHeader } from "../site/forms.js";
import { PUPIL, remember } from "../site/storage.js";
import { showToast } from "../site/toast.js";
import { hasChangedHands, owner } from "./owner.js";
import { after, OUTBOX, told, waiting } from "./progress.js";
import { discard, shelve, shelved } from "./shelf.js";

/**
 * @typedef {import("./progress.js").Standing} Standing
 * @typedef {{player: number, kind: string, ticket: string}} Ticket
 */

const TICKETS = "ticket.";
const AT_ONCE = 25;
const STANDING_LASTS_MS = 120_000;
const AFTER_FAILURE_MS = 20_000;
const PATIENCE_MS = 30_000;

let started = false;

/** @param {import("../site/connection.js").Connection} connection */
export function deliverProgress(connection) {
  if (started) return;
  started = true;
  let [turns, timer] = [Promise.resolve(), 0];
  const deliver = () => {
    turns = turns.then(async () => {
      clearTimeout(timer);
      if (!connection.connected) return;
      const done = await exchange().catch(() => false);
      if (!done) timer = setTimeout(deliver, AFTER_FAILURE_MS * (1 + Math.random()));
    });
  };
  for (const type of ["me", "lessons"]) connection.on(type, deliver);
  addEventListener("progress", deliver);
  deliver();

  // A kept page would go on crediting the child for whom it was opened.
  const follow = () => "kept" in document.body.dataset && hasChangedHands() && location.reload();
  for (const type of ["focus", "pageshow", "storage"]) addEventListener(type, follow);
}

/** @returns {Promise<boolean>} Whether nothing is left that is worth trying again soon. */
async function exchange() {
  if (!isDue()) return true;
  const standing = await learnStanding(!PUPIL && unclaimed(null).length > 0);
  if (!PUPIL && standing.player && standing.kind !== "pupil") {
    // Before anything is sent, so that a lost answer can't give it to a second player.
    for (const [key, deed] of unclaimed(standing.player)) {
      shelve(key, { ...deed, owner: standing.player });
    }
  }
  let [done, news] = [true, ""];
  for (const ticket of tickets()) {
    const theirs = ticket.player === standing.player;
    const text = await sendAll(ticket, theirs);
    done &&= text !== null;
    if (theirs) news = text ?? "";
    else if (text !== null) discard(TICKETS + ticket.player);
  }
  if (news) {
    await learnStanding(false);
    if (!document.querySelector(".at-board")) showToast({ text: news, address: "/learn/" });
  }
  return done;
}

/** Most pages have nothing to say or to ask. Another player's ticket may have deeds to go with it. */
function isDue() {
  const { player, askedAt = 0 } = told();
  const stale = player && Math.abs(Date.now() - askedAt) > STANDING_LASTS_MS;
  return stale || waiting().length > 0 || tickets().some((each) => each.player !== player);
}

/** @returns {Ticket[]} */
function tickets() {
  return shelved(TICKETS).map(([, ticket]) => ticket);
}

/**
 * What was done by nobody, or by a guest who has since signed in or been forgotten. It goes to the
 * device's next player.
 * @param {number | null} player
 */
function unclaimed(player) {
  const guests = tickets().filter((each) => each.kind === "guest" && each.player !== player);
  const owners = [null, ...guests.map((each) => each.player)];
  return shelved(OUTBOX).filter(([, deed]) => owners.includes(deed.owner));
}

/**
 * @param {boolean} needsPlayer A stranger then becomes a guest.
 * @returns {Promise<Standing>}
 */
async function learnStanding(needsPlayer) {
  let response = await ask("/offline/standing/");
  if (!response.ok) throw new Error("The server gave no standing");
  let answer = await response.json();
  if (needsPlayer && !answer.player) {
    response = await ask("/offline/standing/", {});
    if (response.ok) answer = await response.json();
  }
  const { ticket, ...standing } = answer;
  const { player, kind } = standing;
  if (player) shelve(TICKETS + player, { player, kind, ticket });
  // Whoever had the device before a pupil has been signed out.
  if (kind === "pupil") for (const key of ["standing", "lessons kept"]) discard(key);
  if (PUPIL === (kind === "pupil" ? String(player) : undefined)) {
    remember("standing", { ...standing, askedAt: Date.now() });
  }
  return standing;
}

/**
 * @param {Ticket} ticket
 * @param {boolean} signedIn Then the socket sends their lessons.
 * @returns {Promise<string | null>} What the server said to the last of it. Null if some must wait.
 */
async function sendAll({ player, ticket }, signedIn) {
  const lessons = signedIn ? [] : shelved(`pupil.${player}.lessons`).filter(([, l]) => l.length);
  const parcels = [
    ...lessons.map(([key, slugs]) => /** @type {const} */ ([key, { kind: "lessons", slugs }])),
    ...shelved(OUTBOX).filter(([, deed]) => deed.owner === player),
  ];
  let text = "";
  while (parcels.length) {
    const batch = parcels.splice(0, AT_ONCE);
    const deeds = batch.map(([, deed]) => deed);
    const response = await ask("/offline/progress/", { ticket, deeds: JSON.stringify(deeds) });
    // The ticket has run out. The deeds wait for their player to sign in here again.
    if (response.headers.get("Mangala-Refusal") === "out_of_date") return "";
    if (!response.ok) return null;
    ({ text } = await response.json());
    if (player === (owner() ?? told().player)) remember("standing", after(told(), deeds));
    for (const [key] of batch) discard(key);
  }
  return text;
}

/**
 * @param {string} address
 * @param {Record<string, string>} [fields] With these it is a POST.
 */
function ask(address, fields) {
  const post = fields && {
    method: "POST",
    headers: tokenHeader(),
    body: new URLSearchParams(fields),
  };
  return fetch(address, { ...post, signal: abortAfter(PATIENCE_MS) });
}
