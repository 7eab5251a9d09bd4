/** Hints and commentary in a game against the bot. No other page loads this. */

import { RANK } from "../game/notice.js";
import { holeOf } from "../mangala/rules.js";
import { announce } from "../site/announce.js";
import { find, onPress } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { isOn, setSwitch } from "../site/storage.js";
import { commentOn, hintsFor } from "./advice.js";

// Long enough to read a sentence before the next sowing replaces it.
const READING_MS = 1200;

/** @param {import("../game/page.js").GamePage} page */
export function mountHints(page) {
  const { game, playback } = page;
  const board = /** @type {import("../mangala/board.js").Board} */ (page.board);
  const toggle = find("#hints");
  let on = isOn("hints");
  /** @type {import("../mangala/frames.js").Frame | null} */
  let hinted = null;

  onPress(toggle, () => {
    on = !on;
    setSwitch("hints", on);
    page.draw();
  });

  page.notices.add(RANK.commentary, () => {
    if (!on || playback.ply === 0) return null;
    return { key: "commentary", text: commentOn(playback.frame, game.seat) };
  });

  page.onDraw(() => {
    toggle.hidden = !game.playing;
    toggle.setAttribute("aria-pressed", String(on));
    playback.readingMs = on ? READING_MS : 0;
    /** @type {{frame: import("../mangala/frames.js").Frame}} */
    const { frame } = playback;
    const wanted = on && board.canMove ? frame : null;
    if (wanted === hinted) return;
    hinted = wanted;
    const hints = wanted ? [...hintsFor(wanted.position)] : [];
    board.setTags(new Map(hints.map(([pit, text]) => [holeOf(game.seat ?? 0, pit), text])));
    for (const [pit, hint] of hints) announce(gettext("Pit %(pit)s: %(hint)s", { pit, hint }));
  });
}
