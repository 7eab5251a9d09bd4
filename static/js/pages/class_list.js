import { startPage } from "./start.js";

startPage();
// Before it is sent, which on a school's line could take minutes.
const chooser = document.querySelector("input[type=file]");
if (chooser instanceof HTMLInputElement) {
  chooser.addEventListener("change", () => {
    const { mostBytes, tooLarge = "" } = chooser.dataset;
    chooser.setCustomValidity((chooser.files?.[0]?.size ?? 0) > Number(mostBytes) ? tooLarge : "");
    chooser.reportValidity();
  });
}
