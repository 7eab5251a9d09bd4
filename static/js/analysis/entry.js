/** The dialog in which a game's moves are typed or pasted. */

import { readPosition } from "../mangala/position_text.js";
import { start } from "../mangala/rules.js";
import { showModal } from "../site/dialogs.js";
import { find, findDialog, onPress, setText } from "../site/dom.js";
import { gettext, ngettext } from "../site/i18n.js";
import { Lines } from "./lines.js";
import { LONGEST_TEXT, readMoves } from "./spelling.js";
import { faultText, positionFaultText } from "./words.js";

const POSITION = /(\d\d?-){14}[sn](?!\p{L})/u;

/** @param {import("./page.js").AnalysisPage} page */
export function mountEntry(page) {
  const dialog = findDialog("#entry");
  const box = /** @type {HTMLTextAreaElement} */ (find("textarea", dialog));
  const fromSetUp = /** @type {HTMLInputElement} */ (find("[type=checkbox]", dialog));
  const problem = find(".problem", dialog);

  /** @param {string} text */
  function complain(text) {
    setText(problem, text);
    problem.hidden = !text;
    box.setAttribute("aria-invalid", String(Boolean(text)));
  }

  /** Says what is wrong, if anything is. */
  function read() {
    if (box.value.length > LONGEST_TEXT) return gettext("That is too long for one game.");
    const [, link] = box.value.match(/\/analysis\/\?(\S+)/) ?? [];
    const [text = ""] = box.value.match(POSITION) ?? [];
    let first = fromSetUp.checked && !link ? page.lines.first : start(0);
    try {
      if (text) first = readPosition(text);
    } catch (error) {
      return positionFaultText(/** @type {Error} */ (error).message);
    }
    if (link) {
      page.load(Lines.fromQuery(first, new URLSearchParams(link)));
      return "";
    }
    const { moves, fault } = readMoves(first, box.value.replace(text, " ".repeat(text.length)));
    if (moves || text) page.load(new Lines(first, [moves]));
    if (!fault)
      return moves || text
        ? ""
        : gettext("There are no moves in that. Write each as its pit, 1 to 6.");
    box.focus();
    box.setSelectionRange(fault.from, fault.to);
    const kept = ngettext(
      "The %(count)s move before it is on the board.",
      "The %(count)s moves before it are on the board.",
      moves.length,
    );
    const written = box.value.slice(fault.from, fault.to);
    return `${faultText(fault, written, page.names)} ${moves ? kept : ""}`;
  }

  onPress(find("#open-entry"), () => {
    fromSetUp.checked = !page.lines.isUsual;
    find(".choice", dialog).hidden = page.lines.isUsual;
    showModal(dialog);
  });
  find("form", dialog).addEventListener("submit", (event) => {
    if (event.submitter?.getAttribute("value") !== "read") return;
    complain(read());
    if (!problem.hidden) event.preventDefault();
  });
}
