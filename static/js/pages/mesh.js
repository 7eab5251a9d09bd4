import { announce } from "../site/announce.js";
import { copySelected } from "../site/clipboard.js";
import { find, onPress, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { startPage } from "./start.js";

const LOOK_EVERY_MS = 1500;

startPage();

/** The gateway makes the address. Reloading only once spares a screen reader the repeats. */
async function awaitAddress() {
  const page = await fetch(location.href).then(
    (response) => response.text(),
    () => "",
  );
  if (page.includes('id="own-address"')) location.reload();
  else setTimeout(awaitAddress, LOOK_EVERY_MS);
}

async function copyAddress() {
  const address = find("#own-address");
  getSelection()?.selectAllChildren(address);
  const copied = await copySelected(address.textContent ?? "");
  const text = copied ? gettext("Address copied") : gettext("Copy the selected address.");
  setText(find("#copy"), text);
  announce(text);
}

if (document.querySelector("#making")) setTimeout(awaitAddress, LOOK_EVERY_MS);
if (document.querySelector("#copy")) onPress(find("#copy"), copyAddress);
