import { find } from "../site/dom.js";
import { submit } from "../site/forms.js";
import { startPage } from "./start.js";

startPage();

/** A card's QR code has the code after the #. It is taken out of the address at once. */
function readCard() {
  const code = location.hash.slice(1);
  if (!/^\w{9}$/.test(code)) return;
  history.replaceState(null, "", location.pathname);
  const field = /** @type {HTMLInputElement} */ (find("#code"));
  field.value = code;
  // A teacher who only tries a card would be signed out.
  const { member, pupil } = document.body.dataset;
  if (field.form && (!member || pupil)) submit(field.form);
}

// A pupil's page leads here when they are signed out. The next child needn't read about it.
if (location.hash === "#out") {
  history.replaceState(null, "", location.pathname);
  find("#signed-out").hidden = false;
}
addEventListener("hashchange", readCard);
readCard();
