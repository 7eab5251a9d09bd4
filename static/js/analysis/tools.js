/** What can be done with the board: share it, keep it, review it, or play on from it. */

import { writePosition } from "../mangala/position_text.js";
import { start } from "../mangala/rules.js";
import { copySelected } from "../site/clipboard.js";
import { confirmFirst, showModal } from "../site/dialogs.js";
import { find, findDialog, onPress, setEnabled, setText } from "../site/dom.js";
import { submit } from "../site/forms.js";
import { gettext } from "../site/i18n.js";
import { Lines } from "./lines.js";
import { paintPicture } from "./picture.js";

/** @typedef {import("./page.js").AnalysisPage} AnalysisPage */

/** @type {(selector: string, within?: ParentNode) => HTMLInputElement} */
const input = (selector, within) => /** @type {HTMLInputElement} */ (find(selector, within));

/** @param {AnalysisPage} page */
function mountSharing(page) {
  const [link, status] = [input("#link"), find("#share [role=status]")];
  onPress(find("#open-share"), async () => {
    link.value = page.link;
    setText(status, "");
    const dialog = findDialog("#share");
    const closed = showModal(dialog);
    const { frame } = page.lines;
    const picture = await paintPicture(frame, page.board.bottom, page.tags, page.caption);
    const address = picture ? URL.createObjectURL(picture) : "";
    find("#picture").setAttribute("href", address);
    await closed;
    find("#picture").removeAttribute("href");
    // A download that has only just begun still needs it.
    setTimeout(() => URL.revokeObjectURL(address), 60_000);
  });
  link.addEventListener("focus", () => link.select());
  onPress(find("#copy"), async () => {
    link.select();
    const copied = await copySelected(link.value);
    setText(status, copied ? gettext("Copied.") : gettext("Copy the selected link."));
  });
}

/** @param {AnalysisPage} page */
function mountKeeping(page) {
  const dialog = findDialog("#keep");
  onPress(find("#open-keep"), () => showModal(dialog));
  if (page.arrivedAt === "#keep") showModal(dialog);
  page.onDraw(() => {
    for (const [name, value] of Object.entries(page.lines.fields)) {
      for (const field of document.querySelectorAll(`[data-with-moves] [name=${name}]`)) {
        field.setAttribute("value", value);
      }
    }
  });
  for (const button of document.querySelectorAll("#kept button")) {
    button.addEventListener("click", async (event) => {
      event.preventDefault();
      const question = {
        title: gettext("Remove this game?"),
        text: button.getAttribute("data-name") ?? "",
        yes: gettext("Remove"),
        no: gettext("Cancel"),
      };
      if (!(await confirmFirst(question))) return;
      const form = /** @type {HTMLFormElement} */ (button.closest("form"));
      form.action = button.getAttribute("formaction") ?? "";
      submit(form);
    });
  }
}

/** @param {AnalysisPage} page */
export function mountTools(page) {
  mountSharing(page);
  mountKeeping(page);
  for (const button of document.querySelectorAll("[data-close]")) {
    onPress(button, () => button.closest("dialog")?.close());
  }
  onPress(find("#open-play"), () => {
    const [dialog, { position }] = [findDialog("#play"), page.lines.frame];
    input("[name=position]", dialog).value = writePosition(position);
    input(`[name=side][value="${position.side}"]`, dialog).checked = true;
    for (const [seat, note] of dialog.querySelectorAll(".sides small").entries()) {
      setText(note, seat === position.side ? gettext("To move") : "");
    }
    showModal(dialog);
  });
  onPress(find("#review"), () => {
    const { first, moves } = page.lines;
    location.assign(`review/${writePosition(first)}/${moves}/`);
  });
  onPress(find("#start-again"), async () => {
    const question = {
      title: gettext("Clear the board?"),
      text: gettext("Its moves and variations will go, unless you have kept them."),
      yes: gettext("Clear"),
      no: gettext("Cancel"),
    };
    if (!page.lines.all[0] || (await confirmFirst(question))) page.load(new Lines(start(0)));
  });
  page.onDraw(() => {
    const { frame, moves } = page.lines;
    setEnabled(find("#open-play"), frame.position.side !== null);
    setEnabled(find("#review"), moves.length > 0);
  });
}
