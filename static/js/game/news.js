/** What the notice area and the tab's title say about the game itself. */

import { wordsFor } from "../boards/catalogue.js";
import { secondsLeft } from "../site/clock.js";
import { find, pageData } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { refusalText } from "../site/refusals.js";
import { askAttention } from "../site/title.js";
import { RANK } from "./notice.js";
import { outcomeReason, outcomeTitle } from "./outcome.js";

/**
 * @typedef {import("./page.js").AnyPage} GamePage
 * @typedef {import("./notice.js").Notice} Notice
 */

/** @param {GamePage} page */
export function mountNews(page) {
  page.notices.add(RANK.flash, () => undelivered(page) ?? reconnecting(page));
  page.notices.add(RANK.question, () => paused(page) ?? drawOffered(page));
  page.notices.add(RANK.claim, () => claim(page));
  page.notices.add(RANK.urgent, () => countdown(page));
  page.notices.add(RANK.history, () => earlierMove(page));
  page.notices.add(RANK.state, () => result(page) ?? offline(page) ?? ownDrawOffer(page));
  page.notices.add(RANK.turn, () => ({ key: "turn", text: whoseTurn(page) }));

  let offering = false;
  page.onDraw(() => {
    const { game } = page;
    find("main").classList.toggle("paused", game.state.paused);
    const offer = game.state.draw_offer;
    const declined = offering && offer?.seat === game.seat && !offer.open;
    offering = ownDrawOffer(page) !== null;
    if (declined) page.notices.flash(gettext("Your draw offer was declined."));
    const mine = game.playing && game.state.turn === game.seat && !game.state.paused;
    askAttention("turn", mine ? gettext("Your turn") : null);
  });
}

/** @type {(page: GamePage) => Notice | null} */
function undelivered({ game }) {
  // With a clock running, the page is already trying every second.
  if (game.delivery !== "failed" || (game.reconnecting && game.state.clock)) return null;
  const choices = [
    { label: gettext("↻ Send again"), run: () => game.sendAgain(), primary: true, key: "r" },
  ];
  return {
    key: "undelivered",
    text: gettext("Sending your move failed."),
    tone: "warning",
    choices,
  };
}

/** @type {(page: GamePage) => Notice | null} */
function claim({ game, playback }) {
  const text = game.playing && playback.following && wordsFor(game.state.claim ?? "")?.sentence;
  if (!text) return null;
  const choices = [{ label: gettext("Claim a draw"), run: () => game.act("claim_draw"), key: "D" }];
  return { key: "claim", text, tone: "asking", choices };
}

/** @type {(page: GamePage) => Notice | null} */
function reconnecting({ game }) {
  if (!game.reconnecting) return null;
  const seconds = game.playing && game.state.clock?.starts_at && pageData("absence-seconds");
  const text = [
    game.unsent ? gettext("Reconnecting… Your move will be sent.") : gettext("Reconnecting…"),
    seconds ? gettext("You lose after %(seconds)s s offline on your turn.", { seconds }) : "",
  ]
    .join(" ")
    .trim();
  return { key: "reconnecting", text, tone: "warning" };
}

/** @type {(page: GamePage) => Notice | null} */
function paused({ game }) {
  if (!game.state.paused) return null;
  const run = () => location.assign(find("#new-game").getAttribute("href") ?? "/");
  const choices = [{ label: gettext("Back"), run }];
  return { key: "paused", text: refusalText("game_paused"), tone: "warning", choices };
}

/** @type {(page: GamePage) => Notice | null} */
function drawOffered({ game }) {
  const offer = game.state.draw_offer;
  if (!offer?.open || offer.seat === game.seat) return null;
  const text = gettext("%(name)s offers a draw.", { name: game.names[offer.seat] });
  const answer = (/** @type {boolean} */ accept) => () => game.act("answer_draw", { accept });
  const choices = [
    { label: gettext("Accept"), run: answer(true), primary: true, key: "y" },
    { label: gettext("Decline"), run: answer(false), key: "n" },
  ];
  return game.playing ? { key: "draw", text, tone: "asking", choices } : { key: "draw", text };
}

/** @type {(page: GamePage) => Notice | null} */
function ownDrawOffer({ game }) {
  const offer = game.state.draw_offer;
  if (!offer?.open || offer.seat !== game.seat) return null;
  return { key: "offered", text: gettext("You offered a draw.") };
}

/** @type {(page: GamePage) => Notice | null} */
function countdown({ game }) {
  const { deadline, turn } = game.state;
  if (!deadline || turn === null || game.unsent) return null;
  const seconds = secondsLeft(deadline.at - game.now());
  const values = { name: game.names[turn], seconds };
  const mine = turn === game.seat;
  if (deadline.kind === "absence" && !mine) {
    const text = gettext("%(name)s is offline and has %(seconds)s s to come back.", values);
    return { key: "absence", text, tone: "warning" };
  }
  if (deadline.kind !== "first_move") return null;
  return mine
    ? {
        key: "begin",
        text: gettext("Make your move within %(seconds)s s.", values),
        tone: "asking",
      }
    : { key: "waiting", text: gettext("%(name)s has %(seconds)s s to begin.", values) };
}

/** @type {(page: GamePage) => Notice | null} */
function offline({ game }) {
  const seat = game.state.seats.findIndex((each, index) => each.offline && index !== game.seat);
  if (seat < 0) return null;
  const text = gettext("%(name)s is offline.", { name: game.names[seat] });
  return { key: `offline ${seat}`, text, tone: "warning" };
}

/** @type {(page: GamePage) => Notice | null} */
function earlierMove({ game, kit, playback }) {
  if (playback.following) return null;
  const { numbers, ply, lastPly } = playback;
  const values = { number: numbers[ply], total: numbers[lastPly] };
  const text = gettext("Move %(number)s of %(total)s", values);
  if (game.state.status !== "active") {
    const told = playback.ply ? kit.describe(playback.frame, game.seat, game.names) : "";
    return { key: "replay", text: told ? `${text} · ${told}` : text };
  }
  const run = () => playback.goTo(playback.lastPly);
  return {
    key: "earlier",
    text,
    choices: [{ label: gettext("Back to live"), run, primary: true }],
  };
}

/** @type {(page: GamePage) => Notice | null} */
function result({ game, playback }) {
  const { outcome } = game.state;
  if (!outcome || !playback.settled) return null;
  const result = outcomeTitle(outcome, game.seat, game.names);
  const { sets, set: number } = game.state;
  const title = sets > 1 ? gettext("Set %(number)s: %(result)s", { number, result }) : result;
  // A moderator's note may be too long for here; the card has it.
  const reason = outcome.note
    ? ""
    : `\u00a0· ${outcomeReason(outcome, game.seat, game.names, game.banned)}`;
  const takenBack = game.takeBacks ? ` ${gettext("Turns were taken back.")}` : "";
  return { key: "result", text: title + reason + takenBack };
}

/** @param {GamePage} page */
function whoseTurn({ game, kit, playback, shownTurn }) {
  if (shownTurn === null) return "";
  if (game.unsent && !kit.framesOf) return gettext("Sending…");
  return kit.prompt(playback.frame, game.seat, game.names, shownTurn, playback.animating);
}
