/** Taking a turn back, and giving the opponent time. */

import { confirmFirst } from "../site/dialogs.js";
import { find, onPress, setEnabled } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { newsBetween } from "./changes.js";
import { RANK } from "./notice.js";

/** @typedef {import("./page.js").GamePage} GamePage */

/** @param {GamePage} page */
export function mountFavours(page) {
  const { game, playback } = page;
  const takeBack = find("#take-back");
  const giveTime = find("#give-time");
  onPress(giveTime, () => game.act("give_time"));
  onPress(takeBack, async () => {
    const seen = game.takeBacks;
    const sure = !game.againstBot || seen > 0 || (await confirmLosingTheRecord());
    page.notices.clearFlash();
    if (sure) game.act("ask_take_back", { take_backs: seen });
  });
  page.notices.add(RANK.question, () => request(page, false));
  page.notices.add(RANK.state, () => request(page, true));

  let before = game.state;
  game.addEventListener("change", () => {
    const text = newsBetween(before, game.state, game.seat, game.names);
    before = game.state;
    if (text) page.notices.flash(text);
  });

  page.onDraw(() => {
    const { take_back: asked, clock } = game.state;
    takeBack.hidden = !game.playing || !asked;
    giveTime.hidden = !game.playing || !clock?.gifts;
    const moved = playback.hasMoved(game.seat);
    setEnabled(takeBack, moved && !game.unsent && !asked?.open && asked?.asked_by !== game.seat);
  });
}

function confirmLosingTheRecord() {
  return confirmFirst({
    title: gettext("Take back your last turn?"),
    text: gettext("This game will then not count in your record against the bot."),
    yes: gettext("Take back"),
    no: gettext("Keep playing"),
  });
}

/**
 * @param {GamePage} page
 * @param {boolean} mine
 * @returns {import("./notice.js").Notice | null}
 */
function request({ game }, mine) {
  const { asked_by: seat = null, open = false } = game.state.take_back ?? {};
  if (!open || seat === null || (seat === game.seat) !== mine) return null;
  if (mine) return { key: "asked back", text: gettext("You asked to take your turn back.") };
  const text = gettext("%(name)s asks to take back a turn.", { name: game.names[seat] });
  if (!game.playing) return { key: "take back", text };
  const answer = (/** @type {boolean} */ accept) => () => game.act("answer_take_back", { accept });
  const choices = [
    { label: gettext("Accept"), run: answer(true), primary: true, key: "y" },
    { label: gettext("Decline"), run: answer(false), key: "n" },
  ];
  return { key: "take back", text, tone: "asking", choices };
}
