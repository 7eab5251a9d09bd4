/** The buttons beside the board, and the settings behind one of them. */

import { confirmFirst, showModal } from "../site/dialogs.js";
import { find, findDialog, onPress, setEnabled, setText } from "../site/dom.js";
import { gettext, ngettext } from "../site/i18n.js";
import { onKey } from "../site/keys.js";
import { mountSettings } from "../site/settings.js";

/** @param {import("./page.js").GamePage} page */
export function mountControls(page) {
  const { game, board } = page;
  const inMatch = game.state.sets > 1;

  onPress(find("#offer-draw"), () => {
    page.notices.clearFlash();
    game.act("offer_draw");
  });
  onPress(find("#resign"), async () => {
    const sure = await confirmFirst({
      title: inMatch ? gettext("Resign this set?") : gettext("Resign this game?"),
      text: inMatch ? gettext("Your opponent wins this set.") : gettext("Your opponent wins."),
      yes: gettext("Resign"),
      no: gettext("Keep playing"),
    });
    if (sure) game.act("resign");
  });
  onPress(find("#leave"), async () => {
    const sure = await confirmFirst({
      title: gettext("Leave this game?"),
      text: gettext("You lose the game and go back to the home page."),
      yes: gettext("Leave"),
      no: gettext("Keep playing"),
    });
    const home = game.state.arranged ? find("#new-game").getAttribute("href") : null;
    if (sure && (await game.act("leave"))) location.assign(home ?? "/");
  });
  onPress(find("#flip"), () => {
    board.orient(1 - board.bottom);
    page.draw();
  });
  onPress(find("#open-players"), () => showModal(findDialog("#players")));
  onKey("D", find("#offer-draw"));
  onKey("R", find("#resign"));
  mountSettings(find("#open-settings"), findDialog("#settings"));

  const afterwards = document.querySelectorAll("[data-afterwards]");
  let wasPlaying = game.playing;
  page.onDraw(() => {
    const { status, draw_offer: offer } = game.state;
    const alone = game.playing && !game.bothSides;
    const shown = {
      "#offer-draw": alone && !game.againstBot,
      "#resign": alone,
      "#leave": alone && !game.atLeisure && !inMatch,
      "#give-up": alone && inMatch,
      "#flip": !alone,
      "#show-result": status === "finished",
      "#new-game": status === "finished",
    };
    for (const [selector, visible] of Object.entries(shown)) find(selector).hidden = !visible;
    setEnabled(find("#offer-draw"), offer?.seat !== game.seat);
    const played = status === "finished" && game.state.moves.length > 0;
    for (const link of afterwards) link.toggleAttribute("hidden", !played);
    const row = find(".controls");
    row.classList.toggle("crowded", row.querySelectorAll(":scope > :not([hidden])").length > 4);
    if (wasPlaying && !game.playing) findDialog("#confirm").close();
    wasPlaying = game.playing;

    const spectators = find("#spectators");
    const label = ngettext("%(count)s spectator", "%(count)s spectators", game.spectators);
    spectators.hidden = game.spectators === 0 || status !== "active";
    spectators.title = label;
    spectators.setAttribute("aria-label", label);
    setText(find("span", spectators), String(game.spectators));
  });
}
