/** Asking to play both seats on this device, and stopping. Its own words are in the page. */

import { RANK } from "../game/notice.js";
import { showModal } from "../site/dialogs.js";
import { find, findDialog, onPress, pageData, setText } from "../site/dom.js";
import { formFields } from "../site/forms.js";
import { gettext } from "../site/i18n.js";
import { refusalText } from "../site/refusals.js";
import { send } from "../site/verbs.js";

/**
 * @param {import("../game/page.js").GamePage} page
 * @param {() => boolean} isOver The game, and its match if it has one.
 */
export function mountSharing(page, isOver) {
  if (!document.querySelector("#sharing")) return;
  const { game } = page;
  const [button, dialog, problem] = [
    find("#share"),
    findDialog("#sharing"),
    find("#sharing-problem"),
  ];
  const form = /** @type {HTMLFormElement} */ (find("form", dialog));
  const { ask = "", stop = "", offer = "" } = dialog.dataset;
  const [shared, { seat, state: served }] = [Boolean(dialog.dataset.shared), pageData("game-data")];
  const ownerIn = (/** @type {typeof game.state} */ { sharing }) =>
    sharing?.confirmed ? sharing.seat : null;
  const asking = () => game.state.sharing?.seat === seat && ownerIn(game.state) === null;
  let [sending, reloading] = [false, false];

  /** @type {(address: string) => Promise<void>} */
  const tell = async (address) => setText(problem, (await send(address, formFields(form))) ?? "");

  async function open() {
    form.reset();
    setText(problem, "");
    const closed = showModal(dialog);
    if (!shared) await tell(ask);
    await closed;
    // Or the teacher might confirm what nobody wants any more.
    if (!shared && ownerIn(game.state) === null && !isOver()) tell(stop);
  }

  onPress(button, open);
  onPress(find("[type=button]", dialog), () => dialog.close());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (sending) return;
    sending = true;
    await tell(form.action);
    sending = false;
    form.reset();
  });

  /** @param {string} why */
  function invitation(why) {
    const choices = [{ label: button.textContent ?? "", run: open, primary: !shared }];
    return { key: "share", text: `${why} ${offer}`.trim(), choices };
  }
  const waitsForOpponent = () => game.playing && !shared && game.state.seats[1 - seat].offline;
  page.notices.add(RANK.flash, () =>
    game.state.paused && waitsForOpponent() ? invitation(refusalText("game_paused")) : null,
  );
  page.notices.add(RANK.history, () => {
    if (shared && game.playing && !game.bothSides) return invitation("");
    const name = game.names[1 - seat];
    return waitsForOpponent() ? invitation(gettext("%(name)s is offline.", { name })) : null;
  });
  page.onDraw(() => {
    // Between sets, a phone has room for it only when the match waits for it.
    button.hidden = isOver() || !(game.playing || game.state.paused);
    if (isOver()) dialog.close();
    // A shared table is another page, with other buttons and words.
    if (reloading || ownerIn(game.state) === ownerIn(served)) return;
    reloading = true;
    location.reload();
  });
  if (asking() && !isOver()) open();
}
