import { showLocalDates } from "../site/dates.js";

showLocalDates();

// Django names its search box by an icon, and in English.
const searchButton = document.querySelector("#changelist-search [type=submit]");
const searchName = searchButton?.getAttribute("value") ?? "";
document.querySelector("#searchbar")?.setAttribute("aria-label", searchName);

// The server drops a very large upload unread, and with it all that was typed in the form.
const picker = document.querySelector("input[data-largest]");
if (picker instanceof HTMLInputElement) {
  picker.addEventListener("change", () => {
    const tooLarge = (picker.files?.[0]?.size ?? 0) > Number(picker.dataset.largest);
    picker.setCustomValidity(tooLarge ? (picker.dataset.tooLarge ?? "") : "");
    picker.reportValidity();
  });
}
