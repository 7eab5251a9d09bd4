/** Counts down to the endgame table, on a page that was served before it was ready. */

import { readinessText } from "../review/readiness.js";
import { find, setText } from "../site/dom.js";

const ASK_EVERY_MS = 2000;
const note = find("#solver-readiness");

/** @param {import("../review/readiness.js").Readiness} solver */
function show(solver) {
  note.dataset.state = solver.state;
  setText(note, readinessText(solver));
  if (solver.state === "ready") return;
  setTimeout(async () => {
    const asked = fetch(note.dataset.url ?? "").then((response) => response.json());
    show(await asked.catch(() => solver));
  }, ASK_EVERY_MS);
}

show({ state: note.dataset.state ?? "", seconds: Number(note.dataset.seconds) });
