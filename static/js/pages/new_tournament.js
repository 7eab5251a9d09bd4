import { mirrorChoices } from "../site/choices.js";
import { find, setText } from "../site/dom.js";
import { startPage } from "./start.js";

const TYPING_PAUSE_MS = 300;

startPage();
const form = /** @type {HTMLFormElement} */ (find("form.setup"));
mirrorChoices(form);
let timer = 0;
let asked = 0;

async function showLength() {
  const question = ++asked;
  const body = new FormData(form);
  const response = await fetch(form.dataset.length ?? "", { method: "POST", body }).catch(
    () => null,
  );
  const answer = await response?.json().catch(() => null);
  if (answer && question === asked) setText(find("#length"), answer.text);
}

form.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(showLength, TYPING_PAUSE_MS);
});
showLength();
