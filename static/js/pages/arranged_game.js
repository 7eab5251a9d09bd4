/** After an arranged game, the way back to its tournament or class. */

import { secondsLeft } from "../site/clock.js";
import { find, onPress, pageData } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { refusalText } from "../site/refusals.js";
import { mountSharing } from "../tournaments/sharing.js";

const RETURN_AFTER_MS = 12_000;

/**
 * @param {import("../game/page.js").GamePage} page
 * @param {ReturnType<typeof import("../series/series.js").mountSeries>} series
 */
export function mountEvent(page, { card, matchCard }) {
  const { game, playback } = page;
  const event = pageData("event-data");
  let returning = game.seated && location.hash !== "#replay";
  /** @type {number | null} */
  let returnsAtMs = null;
  const match = () => matchCard?.match;

  mountSharing(page, () => Boolean(game.state.outcome) && (!match() || Boolean(match()?.ending)));
  if (!event) return;

  function isDecided() {
    const { outcome, set } = game.state;
    return (
      outcome && !card.next && (!matchCard || (match()?.ending && match()?.boxes.length === set))
    );
  }

  function needsDecidingSet() {
    const { ending, winner } = match() ?? game.state.outcome ?? {};
    return event.knockout && winner === null && ending !== "stopped" && ending !== "aborted";
  }

  card.firstCallers.unshift({
    view() {
      if (game.state.paused) return { text: refusalText("game_paused"), choices: ["home"] };
      if (!isDecided()) return null;
      if (needsDecidingSet())
        return { text: gettext("A deciding set follows."), choices: ["home"] };
      if (returnsAtMs === null || !returning) return null;
      const seconds = secondsLeft(returnsAtMs - performance.now());
      const text = gettext("Going back in %(seconds)s s.", { seconds });
      return { text, choices: ["home", "stay"] };
    },
  });
  onPress(find("[data-choice=stay]"), () => (returning = false));

  // Whoever opens a game that was over already has come to look at it.
  if (isDecided()) returning = false;
  page.onDraw(() => {
    if (!returning || !isDecided() || needsDecidingSet()) return;
    if (!playback.following) returning = false;
    else if (returnsAtMs === null) {
      if (playback.settled) returnsAtMs = performance.now() + RETURN_AFTER_MS;
    } else if (performance.now() >= returnsAtMs) {
      returning = false;
      location.replace(event.url);
    }
  });
}
