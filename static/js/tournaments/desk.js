/** The organiser's desk: swapping two players, and a result with one key. */

import { find } from "../site/dom.js";
import { submit } from "../site/forms.js";
import { onKey } from "../site/keys.js";

/** @type {Record<string, string>} */
const RESULT_KEYS = { 1: "1-0", 2: "0-1", 0: "1/2" };

/** @param {import("../site/live_part.js").LivePart} live */
export function mountDesk(live) {
  mountSwapping(live);
  mountResultKeys(live);
}

/** @param {import("../site/live_part.js").LivePart} live */
function mountSwapping(live) {
  /** @type {string | null} */
  let first = null;

  function draw() {
    for (const button of live.element.querySelectorAll("[data-swap]")) {
      button.setAttribute("aria-pressed", String(button.getAttribute("data-swap") === first));
    }
  }

  live.element.addEventListener("click", ({ target }) => {
    const pressed =
      target instanceof Element && target.closest("[data-swap]")?.getAttribute("data-swap");
    if (!pressed) return;
    if (first && first !== pressed) {
      const form = /** @type {HTMLFormElement} */ (find("#swap"));
      find("[name=one]", form).setAttribute("value", first);
      find("[name=another]", form).setAttribute("value", pressed);
      submit(form);
    }
    first = first ? null : pressed;
    draw();
  });
  live.addEventListener("change", draw);
}

/** @param {import("../site/live_part.js").LivePart} live */
function mountResultKeys(live) {
  const rows = () => [...live.element.querySelectorAll(".at-desk > li")];
  const isOpen = (/** @type {Element} */ row) =>
    row.querySelector(".scoring") !== null && !sent.has(row.id);
  /** @type {Set<string>} Rows whose result is on its way. */
  const sent = new Set();
  /** It never moves by itself: another organiser's result must not shift a key to the next board. */
  let currentId = rows().find(isOpen)?.id;

  function draw() {
    const all = rows();
    if (!all.some(({ id }) => id === currentId)) currentId = all.find(isOpen)?.id;
    for (const row of all) row.classList.toggle("current", row.id === currentId);
  }

  /** @param {number} step */
  function move(step) {
    const all = rows();
    const at = all.findIndex(({ id }) => id === currentId);
    const ahead = step > 0 ? all.slice(at + 1) : all.slice(0, Math.max(0, at)).reverse();
    const next = ahead.find(isOpen);
    if (!next) return false;
    currentId = next.id;
    draw();
    find(".scoring button", next).focus();
    return true;
  }

  for (const [key, result] of Object.entries(RESULT_KEYS)) {
    onKey(key, () => {
      const row = rows().find(({ id }) => id === currentId);
      const button = row && isOpen(row) && row.querySelector(`.scoring [value="${result}"]`);
      if (!(row && button instanceof HTMLElement)) return false;
      button.click();
      sent.add(row.id);
      move(1) || move(-1);
      return true;
    });
  }
  onKey("ArrowDown", () => move(1));
  onKey("ArrowUp", () => move(-1));
  live.element.addEventListener("focusin", ({ target }) => {
    currentId =
      (target instanceof Element && target.closest(".scoring")?.parentElement?.id) || currentId;
    draw();
  });
  // After a press on a name. Not on to the next name, which a second Enter would make a winner.
  live.addEventListener("focuslost", (event) => {
    const all = rows();
    const at = all.findIndex(({ id }) => id === currentId);
    const next = at >= 0 && !isOpen(all[at]) && [...all.slice(at), ...all].find(isOpen);
    if (!next) return;
    event.preventDefault();
    currentId = next.id;
    draw();
    find(".opener", next).focus({ preventScroll: true });
  });
  live.addEventListener("change", () => {
    sent.clear();
    draw();
  });
  draw();
}
