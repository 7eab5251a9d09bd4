import { find, findDialog, setText } from "./dom.js";

/**
 * Opens a modal dialog that a press outside it also closes.
 * @param {HTMLDialogElement} dialog
 * @returns {Promise<string>} The value of the button that closed it, if any.
 */
export function showModal(dialog) {
  dialog.returnValue = "";
  dialog.onclick = (event) => {
    if (event.target === dialog) dialog.close();
  };
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true });
  });
}

/** @param {{title: string, text: string, yes: string, no: string}} question */
export async function confirmFirst({ title, text, yes, no }) {
  const dialog = findDialog("#confirm");
  setText(find("h2", dialog), title);
  setText(find("p", dialog), text);
  setText(find("[value=yes]", dialog), yes);
  setText(find("[value=no]", dialog), no);
  return (await showModal(dialog)) === "yes";
}

/**
 * Ignores taps for a moment, so that what appears under a finger isn't pressed by it.
 * @param {HTMLElement} appearing
 */
export function guardAgainstStrayTaps(appearing) {
  appearing.classList.add("arriving");
  setTimeout(() => appearing.classList.remove("arriving"), 600);
}
