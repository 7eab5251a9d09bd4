/** The two questions that a chess board asks: a promotion, and a typed move. */

import { showModal } from "../site/dialogs.js";
import { element, find, findDialog, setText } from "../site/dom.js";
import { coloured, drawPiece, kindName } from "./pieces.js";

const PROMOTIONS = [..."qrbn"];

/**
 * @param {boolean} white
 * @returns {Promise<string>} The piece's letter, or nothing if the player thought better of it.
 */
export function askPromotion(white) {
  const dialog = findDialog("#promotion");
  const buttons = PROMOTIONS.map((kind) =>
    element(
      "button",
      { class: "button", value: kind },
      drawPiece(coloured(kind, white)),
      kindName(kind),
    ),
  );
  find(".promotions", dialog).replaceChildren(...buttons);
  dialog.onkeydown = ({ key, ctrlKey, metaKey }) => {
    if (PROMOTIONS.includes(key) && !ctrlKey && !metaKey) dialog.close(key);
  };
  return showModal(dialog);
}

/** @param {(text: string) => string | null} tryMove Plays the move, or says why not. */
export function askForMove(tryMove) {
  const dialog = findDialog("#typing");
  const input = /** @type {HTMLInputElement} */ (find("input", dialog));
  const help = find("#typing-help");
  /** @param {string | null} why */
  const explain = (why) => {
    setText(help, why ?? help.dataset.help ?? "");
    input.setAttribute("aria-invalid", String(why !== null));
  };
  input.value = "";
  explain(null);
  find("[type=button]", dialog).onclick = () => dialog.close();
  find("form", dialog).onsubmit = (event) => {
    const why = tryMove(input.value);
    if (why === null) return;
    event.preventDefault();
    explain(why);
    input.focus();
    input.select();
  };
  showModal(dialog);
}
