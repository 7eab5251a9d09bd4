/** Hints and commentary in a game against the bot. No other page loads this. */

import { RANK } from "../game/notice.js";
import { describeMove } from "../mangala/commentary.js";
import { holeOf, legalPits, play } from "../mangala/rules.js";
import { announce } from "../site/announce.js";
import { find, onPress } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { isOn, setSwitch } from "../site/storage.js";

// Long enough to read a sentence before the next sowing replaces it.
const READING_MS = 1200;

/**
 * What each move does at once, for those that do more than sow. It looks no further.
 * @param {import("../mangala/rules.js").Position} position
 * @returns {Map<number, string>} By pit.
 */
export function hintsFor(position) {
  const hints = new Map();
  for (const pit of legalPits(position)) {
    const played = play(position, pit);
    const [, effect] = played.effects;
    const parts = [];
    if (effect?.type === "extra_turn") parts.push(gettext("Extra turn"));
    if (effect?.type === "even_capture" || effect?.type === "empty_capture") {
      parts.push(gettext("Captures %(count)s", { count: effect.stones }));
    }
    if (played.position.side === null) parts.push(gettext("Ends the game"));
    if (parts.length) hints.set(pit, parts.join("\n"));
  }
  return hints;
}

/**
 * @param {import("../mangala/frames.js").Frame} frame
 * @param {number | null} player The seat that is not the bot's.
 */
export function commentOn(frame, player) {
  if (frame.effects.some(({ type, seat }) => type === "extra_turn" && seat !== player)) {
    return gettext("The bot's last stone landed in its store: it plays again.");
  }
  const bot = gettext("The bot");
  return describeMove(frame, player, [bot, bot]);
}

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
