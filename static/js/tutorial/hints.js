/** Hints and commentary in a game against the bot. No other page loads this. */

import { RANK } from "../game/notice.js";
import { holeOf } from "../mangala/rules.js";
import { announce } from "../site/announce.js";
import { element, find, onPress } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { isOn, setSwitch } from "../site/storage.js";
import { commentOn, hintsFor } from "./advice.js";
import { dangersOf, nameDanger, threatenedHoles } from "./dangers.js";

// Long enough to read a sentence before the next sowing replaces it.
const READING_MS = 1200;

/** @param {import("../game/page.js").AnyPage} page */
export function mountHints(page) {
  const { game, playback } = page;
  const board = /** @type {import("../mangala/board.js").Board} */ (page.board);
  const [toggle, warnToggle] = [find("#hints"), find("#warnings")];
  let on = isOn("hints");
  let warns = on && isOn("warnings");
  /** @type {import("../mangala/frames.js").Frame | null | undefined} */
  let hinted = null;
  /** @type {Map<number, import("./dangers.js").Danger>} */
  let dangers = new Map();
  /** The risky pit that has been pressed once, or 0. */
  let asked = 0;

  /** @type {(hints: boolean, warnings: boolean) => void} */
  function choose(hints, warnings) {
    [on, warns, hinted] = [hints, warnings, undefined];
    setSwitch("hints", on);
    setSwitch("warnings", warns);
    page.draw();
  }
  onPress(toggle, () => choose(!on, false));
  onPress(warnToggle, () => choose(true, !warns));

  page.notices.add(RANK.commentary, () => {
    if (!on || playback.ply === 0) return null;
    return { key: "commentary", text: commentOn(playback.frame, game.seat) };
  });
  page.notices.add(RANK.history, () => {
    const danger = playback.frame === hinted && dangers.get(asked);
    if (!danger) return null;
    const text = `${nameDanger(danger)} ${gettext("Press again to play it.")}`;
    return { key: `danger ${asked}`, text, tone: "warning" };
  });

  page.holdsBack = (move) => {
    if (Number(move) === asked || !dangers.has(Number(move))) return false;
    asked = Number(move);
    page.notices.clearFlash();
    page.draw();
    return true;
  };

  page.onDraw(() => {
    toggle.hidden = warnToggle.hidden = !game.playing;
    toggle.setAttribute("aria-pressed", String(on));
    warnToggle.setAttribute("aria-pressed", String(warns));
    playback.readingMs = on ? READING_MS : 0;
    const wanted = on && board.canMove ? playback.frame : null;
    if (wanted === hinted) return;
    [hinted, asked] = [wanted, 0];
    const hints = wanted ? hintsFor(wanted.position) : new Map();
    dangers = wanted && warns ? dangersOf(wanted.position) : new Map();
    for (const [pit, { stones }] of dangers) {
      const warning = gettext("Gives %(count)s", { count: stones });
      hints.set(pit, hints.has(pit) ? `${hints.get(pit)}\n${warning}` : warning);
    }
    const seat = game.seat ?? 0;
    board.setTags(new Map([...hints].map(([pit, text]) => [holeOf(seat, pit), text])));
    for (const [pit, hint] of hints) announce(gettext("Pit %(pit)s: %(hint)s", { pit, hint }));
    markPits(seat, [...dangers.keys()], wanted && warns ? threatenedHoles(wanted.position) : []);
  });
}

/** @type {(seat: number, riskyPits: number[], threatened: number[]) => void} */
function markPits(seat, riskyPits, threatened) {
  for (const mark of document.querySelectorAll("#board .threat")) mark.remove();
  for (let pit = 1; pit <= 6; pit++) {
    const tag = find(`#tag-${holeOf(seat, pit)}`);
    tag.classList.toggle("risky", riskyPits.includes(pit));
    tag.classList.toggle("only", !tag.textContent?.includes("\n"));
    const hole = /** @type {HTMLElement} */ (tag.closest(".hole"));
    hole.classList.toggle("only-risky", tag.matches(".risky.only"));
    hole.classList.toggle("threatened", threatened.includes(holeOf(seat, pit)));
    if (!threatened.includes(holeOf(seat, pit))) continue;
    const hint = gettext("In danger");
    tag.before(element("span", { class: "threat" }, hint));
    announce(gettext("Pit %(pit)s: %(hint)s", { pit, hint }));
  }
}
