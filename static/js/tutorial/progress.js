/** The lessons that this device has completed. */

import { recall, remember } from "../site/storage.js";

/** @returns {unknown[]} */
export function completedLessons() {
  const stored = recall("lessons");
  return Array.isArray(stored) ? stored : [];
}

/** @param {string} slug */
export function completeLesson(slug) {
  const others = completedLessons().filter((each) => typeof each === "string" && each !== slug);
  remember("lessons", [...others, slug]);
}
