import { startPage } from "./start.js";

startPage();
// No feed brings these pages up to date, and some browsers keep them in memory for Back.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && !document.querySelector("form.fields")) location.reload();
});
