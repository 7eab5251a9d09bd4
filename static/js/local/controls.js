/** The buttons of a table in the browser: taking back, pausing and the settings. */

import { RANK } from "../game/notice.js";
import { controlText } from "../site/clock.js";
import { find, findDialog, onPress, setEnabled, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { onKey } from "../site/keys.js";
import { mountSettings } from "../site/settings.js";

/** @param {import("./table.js").Table} page */
export function mountControls(page) {
  const { game, notices } = page;
  const [takeBack, pause] = [find("#take-back"), find("#pause")];
  onPress(takeBack, () => {
    game.takeBack();
    page.playback.goTo(page.playback.lastPly);
    notices.flash(gettext("The last move was taken back."));
  });
  onPress(pause, () => game.pause(!game.state.paused));
  onKey("u", takeBack);
  onKey("p", pause);
  mountSettings(find("#open-settings"), findDialog("#settings"));

  notices.add(RANK.flash, () => {
    if (!game.state.paused) return null;
    const choices = [{ label: gettext("Play on"), run: () => game.pause(false), primary: true }];
    return { key: "stopped", text: gettext("The clocks are paused."), tone: "warning", choices };
  });

  page.onDraw(() => {
    const { settings } = game.sitting;
    takeBack.hidden = !game.playing;
    setEnabled(takeBack, game.mayTakeBack);
    pause.hidden = !game.playing || !settings.control;
    pause.setAttribute("aria-pressed", String(game.state.paused));
    find("#show-result").hidden = game.playing;
    const clock = settings.control ? controlText(settings.clock) : gettext("No clock");
    setText(find("#terms"), settings.set_up ? gettext("From a position") : clock);
    const row = find(".controls");
    row.classList.toggle("crowded", row.querySelectorAll(":scope > :not([hidden])").length > 4);
  });
}
