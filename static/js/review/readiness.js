import { gettext } from "../site/i18n.js";

/** @typedef {{state: string, seconds?: number}} Readiness */

/** @param {Readiness} solver */
export function readinessText({ state, seconds = 0 }) {
  if (state === "ready") return gettext("Perfect and reviews are ready.");
  if (state === "failed") {
    return gettext("The server couldn't prepare Perfect and reviews. It will try again soon.");
  }
  return gettext("Perfect and reviews will be ready in about %(seconds)s seconds.", { seconds });
}
