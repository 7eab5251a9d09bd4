/** Says why a bot holds its answer. */

import { RANK } from "../game/notice.js";

// No bot thinks this long on a server that keeps up.
const ASK_AFTER_MS = 4000;

/**
 * @param {import("../game/page.js").AnyPage} page
 * @param {string} reason Why it waited when the page was made, if it did.
 */
export function mountBotsWait({ game, notices }, reason) {
  const dueAt = () =>
    game.playing && game.state.turn !== game.seat ? game.state.moves.length : -1;
  let [ply, text, sinceMs] = [dueAt(), reason, performance.now()];

  async function ask() {
    const asked = ply;
    const html = await (await fetch(location.pathname)).text();
    const data = new DOMParser().parseFromString(html, "text/html").getElementById("game-data");
    if (asked === ply) text = JSON.parse(data?.textContent ?? "{}").why_bot_waits;
  }

  notices.add(RANK.state, () => {
    if (ply !== dueAt()) [ply, text, sinceMs] = [dueAt(), "", performance.now()];
    if (ply < 0) return null;
    if (!text && performance.now() - sinceMs > ASK_AFTER_MS) {
      // Once a move, since a server that is only slow must not be asked all the more.
      sinceMs = Infinity;
      ask().catch(() => {});
    }
    return text ? { key: "bot waits", text, tone: "warning" } : null;
  });
}
