import { gettext } from "./i18n.js";

/**
 * Rounded up, so that a countdown shows 0 only when the time is over.
 * @param {number} ms
 */
export function secondsLeft(ms) {
  return Math.max(0, Math.ceil(ms / 1000));
}

/** @param {number} ms */
export function formatClock(ms) {
  const seconds = secondsLeft(ms);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * @param {import("../game/state.js").GameState} state
 * @param {number} seat
 * @param {number} nowMs The server's time.
 */
export function remainingMs({ clock, turn }, seat, nowMs) {
  if (!clock) return 0;
  const runningSince = seat === turn ? clock.starts_at : null;
  return clock.remaining_ms[seat] - Math.max(0, nowMs - (runningSince ?? nowMs));
}

/** @param {string} control As the API spells it, such as "5+3" or "30s". */
export function controlText(control) {
  const seconds = control.slice(0, -1);
  return control.endsWith("s") ? gettext("%(seconds)s s a move", { seconds }) : control;
}
