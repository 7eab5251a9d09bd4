import { copySelected } from "../site/clipboard.js";
import { find, onPress, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { startPage } from "./start.js";

startPage();

const secret = document.querySelector("#secret");
if (secret instanceof HTMLInputElement) {
  secret.addEventListener("focus", () => secret.select());
  onPress(find("#copy"), async () => {
    secret.select();
    const copied = await copySelected(secret.value);
    setText(find("#copied"), copied ? gettext("Copied.") : gettext("Copy the selected token."));
  });
}
