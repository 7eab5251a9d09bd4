/** @param {number} ms */
export function formatClock(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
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
