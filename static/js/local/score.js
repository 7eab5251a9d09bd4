/** The series or the match of a sitting: above the board, and on the card with what comes next. */

import { RANK } from "../game/notice.js";
import { matchVerdict } from "../series/match_words.js";
import { drawScore, drawStrip } from "../series/strip.js";
import { find, onPress, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { reviewAddress } from "./review.js";
import { standing } from "./sitting.js";

/**
 * In the shapes that the server gives them.
 * @param {import("./source.js").LocalGame} game
 */
function contestOf({ sitting, names }) {
  const { sets } = sitting.settings;
  const { score, decided, leader, matchPoint } = standing(sitting);
  const boxes = [...sitting.earlier, sitting.game].map((played, index) => ({
    game: `${sitting.id}-${index}`,
    number: index + 1,
    starter: played.starter,
    ...(played.end ?? { ending: null, winner: null, reason: "" }),
    annulled: false,
    score: played.score,
    replay: reviewAddress(sitting.settings, played, names),
  }));
  const latest = { game: "", live: false };
  const series = { version: 0, has_rematch: boxes.length > 1, score, boxes, matches: [], latest };
  const end = { ending: decided ? "played_out" : null, winner: decided ? leader : null };
  const match = { id: 0, sets, score, match_point: matchPoint, next_set: null, boxes, ...end };
  return { series, match: sets > 1 ? match : null };
}

/** @param {import("./table.js").Table} page */
export function mountScore(page) {
  const { game, card, playback, notices } = page;
  let { series, match } = contestOf(game);
  let drawn = "";
  game.addEventListener("change", () => ({ series, match } = contestOf(game)));
  card.reword = (verdict) => {
    const { match: now } = contestOf(game);
    return now ? matchVerdict(now, game.state.set, verdict, game) : verdict;
  };

  const label = () => {
    if (match && !match.ending) return gettext("Next set");
    return game.againstBot ? gettext("Play again") : gettext("Rematch");
  };
  async function goOn() {
    const problem = await game.goOn();
    if (!problem) return;
    if (card.dialog.open) setText(find("#rematch-status"), problem);
    else notices.flash(problem);
  }
  onPress(find("#play-on"), goOn);
  notices.add(RANK.urgent, () => {
    if (game.playing || card.dialog.open || !playback.settled || !playback.following) return null;
    if (!match || match.ending) return null;
    const choices = [{ label: label(), run: goOn, primary: true }];
    return { key: "next set", text: gettext("The match goes on."), choices };
  });

  page.onDraw(() => {
    // The result waits for the last move to be shown.
    if (drawn && playback.following && !playback.settled) return;
    const facts = JSON.stringify([series, match, game.names, innerWidth, innerHeight]);
    if (facts === drawn) return;
    drawn = facts;
    setText(find("#play-on"), label());
    find("#series").classList.toggle("match", match !== null);
    find("#match-stands").replaceChildren();
    drawStrip(series, match, page);
    find("#result-series").hidden = match ? Boolean(match.ending) : !series.has_rematch;
    drawScore(find("#result-series .series-score"), series, page);
  });
}
