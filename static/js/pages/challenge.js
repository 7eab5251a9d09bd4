/** A challenge that waits, or that came to nothing. */

import { find, onPress, setText } from "../site/dom.js";
import { reloadWhenRenamed } from "../site/identity.js";
import { onKey } from "../site/keys.js";
import { refusalText } from "../site/refusals.js";
import { enterGame } from "../site/shell.js";
import { prepareSound } from "../site/sound.js";
import { startPage } from "./start.js";

const connection = startPage();
const { game = "", status: shown } = find("#challenge").dataset;
let leaving = false;

connection.whenConnected(() => connection.send("watch", { game }));
reloadWhenRenamed(connection);
if (shown === "waiting") {
  prepareSound();
  connection.on("game", ({ status, outcome, moves }) => {
    if (status === "waiting" || leaving) return;
    leaving = true;
    if (outcome && moves.length === 0) location.reload();
    else enterGame(game);
  });
}

/**
 * @param {string} selector
 * @param {string | null} key
 * @param {string} command
 * @param {Record<string, unknown>} [fields]
 */
function offer(selector, key, command, fields) {
  const button = document.querySelector(selector);
  if (!(button instanceof HTMLElement)) return;
  if (key) onKey(key, button);
  onPress(button, async () => {
    await connection.settled();
    const refusal = await connection.send(command, { game, ...fields });
    if (refusal && !leaving) setText(find("#challenge-status"), refusalText(refusal));
  });
}

offer("#accept", "a", "answer_challenge", { accept: true });
offer("#decline", "d", "answer_challenge", { accept: false });
offer("#withdraw", null, "withdraw_challenge");
