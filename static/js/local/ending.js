/** Resigning, or agreeing to a draw, where one button serves both players. */

import { showModal } from "../site/dialogs.js";
import { find, findDialog, onPress, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { onKey } from "../site/keys.js";

/** @param {import("../game/page.js").AnyPage} page */
export function mountEnding(page) {
  const { game } = page;
  const [button, dialog] = [find("#end-game"), findDialog("#ending")];
  find("[value=draw]", dialog).hidden = game.againstBot;
  onPress(button, async () => {
    for (const [seat, name] of game.names.entries()) {
      const choice = find(`[value="${seat}"]`, dialog);
      choice.hidden = !game.bothSides && seat !== game.seat;
      setText(
        find("span", choice),
        game.bothSides ? gettext("%(name)s resigns", { name }) : gettext("Resign"),
      );
    }
    const chosen = await showModal(dialog);
    if (chosen === "draw") game.act("agree_draw");
    else if (chosen) game.act("resign", { seat: Number(chosen) });
  });
  onKey("R", button);
  onKey("D", button);
  page.onDraw(() => {
    button.hidden = !game.playing;
    if (!game.playing) dialog.close();
  });
}
