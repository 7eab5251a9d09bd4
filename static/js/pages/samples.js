/** Draws a picture of a game wherever the page has left room for one. */

import { KITS } from "../boards/kits.js";
import { mirrorChoices } from "../site/choices.js";
import { startPage } from "./start.js";

startPage();
for (const form of document.querySelectorAll("form.fields")) mirrorChoices(form);
for (const frame of document.querySelectorAll("[data-sample]")) {
  const kit = KITS[frame.getAttribute("data-sample") ?? ""];
  kit.mountPicture(/** @type {HTMLElement} */ (frame), kit.sample, 0);
}
