import { announce } from "../site/announce.js";
import { copySelected } from "../site/clipboard.js";
import { find, onPress, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { reloadWhenRenamed } from "../site/identity.js";
import { refusalText } from "../site/refusals.js";
import { enterGame } from "../site/shell.js";
import { prepareSound } from "../site/sound.js";
import { startPage } from "./start.js";

const connection = startPage();
const game = find("#invitation").dataset.game ?? "";
const link = document.querySelector("#link");
let leaving = false;

// The join form's own answer brings the game; a reload now would cancel it, and lose the seat.
addEventListener("submit", () => (leaving = true));
addEventListener("pageshow", () => (leaving = false));

connection.whenConnected(() => connection.send("watch", { game }));
reloadWhenRenamed(connection);
connection.on("game", ({ status }) => {
  if (status === "waiting" || leaving) return;
  leaving = true;
  if (status === "active") enterGame(game);
  else location.reload();
});

/** @param {string} text */
function say(text) {
  setText(find("#invitation-status"), text);
  announce(text);
}

if (link instanceof HTMLInputElement) {
  prepareSound();
  link.addEventListener("focus", () => link.select());
  onPress(find("#copy"), async () => {
    link.select();
    const copied = await copySelected(link.value);
    say(
      copied
        ? gettext("Link copied. Waiting for your friend…")
        : gettext("Copy the selected link."),
    );
  });
}

const cancel = document.querySelector("#cancel");
if (cancel) {
  onPress(cancel, async () => {
    leaving = true;
    const refusal = await connection.send("cancel_invitation", { game });
    if (refusal === null) location.replace("/");
    else if (refusal === "seat_taken" || refusal === "invitation_closed") location.reload();
    else {
      leaving = false;
      say(refusalText(refusal));
    }
  });
}
