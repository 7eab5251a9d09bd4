/** The Games tab's list and its keys, alone or beside a game. */

import { GamesList } from "../leisure/list.js";
import { announce } from "../site/announce.js";
import { confirmFirst } from "../site/dialogs.js";
import { find, isShortcut, onPress, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { onKey } from "../site/keys.js";
import { refusalText } from "../site/refusals.js";
import { isShown } from "../site/shell.js";
import { startPage } from "./start.js";

const connection = startPage();
const list = new GamesList(connection);
const [, , shown] = location.pathname.split("/");

/** @param {string} game */
async function forget(game) {
  const sure = await confirmFirst({
    title: gettext("Forget this game?"),
    text: list.hasEnded(game)
      ? gettext("It leaves this list, and only yours.")
      : gettext(
          "It leaves your list, but it doesn't end, and your opponent isn't told. A new move or a draw offer brings it back.",
        ),
    yes: gettext("Forget"),
    no: gettext("Keep it"),
  });
  if (!sure) return;
  await connection.settled();
  const refusal = await connection.send("forget_game", { game });
  if (refusal === null && isShown(game)) location.replace(list.address);
  if (refusal === null) return;
  setText(find("#list-problem"), refusalText(refusal));
  find("#list-problem").hidden = false;
  announce(refusalText(refusal));
}

const forgetButton = document.querySelector("#forget");
if (forgetButton) {
  onPress(forgetButton, () => forget(shown));
  connection.on("game", ({ status, clock }) => {
    forgetButton.toggleAttribute("hidden", clock !== null && status === "active");
  });
}

onKey("n", find("#start-game"));
onKey("x", () => {
  const game = list.picked?.id ?? shown;
  if (game) forget(game);
  return Boolean(game);
});
onKey("c", () => {
  const opponent = list.picked?.opponent;
  if (opponent && opponent.kind !== "deleted") location.assign(`/player/${opponent.id}/`);
  return Boolean(opponent);
});

// Captured, so that it sees what is open before that closes, and comes before the board's arrows.
addEventListener(
  "keydown",
  (event) => {
    if (!isShortcut(event)) return;
    const inList = !shown || find("#my-games").contains(document.activeElement);
    if (inList && (event.key === "ArrowDown" || event.key === "ArrowUp")) {
      event.preventDefault();
      list.step(event.key === "ArrowDown" ? 1 : -1);
    } else if (event.key === "Enter" && document.activeElement?.matches(".row[aria-current]")) {
      event.preventDefault();
      const board = document.querySelector("#board [tabindex='0']") ?? find("main");
      if (board instanceof HTMLElement) board.focus();
    } else if (
      event.key === "Escape" &&
      !inList &&
      !document.querySelector("dialog[open], #board .selected")
    ) {
      if (!list.focus()) location.assign(list.address);
    }
  },
  true,
);
