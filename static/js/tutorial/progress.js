/** Completed lessons: those that this device remembers, and those that its player's account has. */

import { forgetOtherPupils, noteDeviceUser, PUPIL, recall, remember } from "../site/storage.js";

/** @type {(() => void) | undefined} */
let send;

/** @param {unknown} stored */
function slugsIn(stored) {
  return Array.isArray(stored) ? stored.filter((each) => typeof each === "string") : [];
}

/** @returns {{player?: number, completed?: unknown}} */
function kept() {
  return Object(recall("lessons kept"));
}

export function completedLessons() {
  return [...slugsIn(recall("lessons")), ...slugsIn(kept().completed)];
}

/** @param {string} slug */
export function completeLesson(slug) {
  remember("lessons", [...slugsIn(recall("lessons")).filter((each) => each !== slug), slug]);
  send?.();
}

/**
 * Fires "lessons" on the window when the account turns out to have others.
 * @param {import("../site/connection.js").Connection} connection
 */
export function keepLessons(connection) {
  forgetOtherPupils();
  /** @param {{player?: number, completed?: string[]}} news */
  function learn({ player, completed = [] }) {
    const before = completedLessons().join();
    remember("lessons kept", { player, completed });
    if (player && PUPIL) {
      remember(
        "lessons",
        slugsIn(recall("lessons")).filter((each) => !completed.includes(each)),
      );
    }
    if (before !== completedLessons().join()) dispatchEvent(new Event("lessons"));
  }

  connection.on("lessons", learn);
  connection.on("me", ({ player }) => {
    if (player) noteDeviceUser(player.kind === "pupil");
    // A page that was made for one child must not give their lessons to the next.
    const ours = PUPIL === (player?.kind === "pupil" ? String(player.id) : undefined);
    const here = () => slugsIn(recall("lessons"));
    send =
      player && ours
        ? () => connection.send("keep_lessons", { lessons: here().slice(-40).join() })
        : undefined;
    if (kept().player && kept().player !== player?.id) learn({});
    const missing = here().some((each) => !slugsIn(kept().completed).includes(each));
    if (missing || !kept().player || document.querySelector("#lessons")) send?.();
  });
}
