import { find, onPress } from "../site/dom.js";
import { onKey } from "../site/keys.js";
import { followEvent } from "../tournaments/following.js";
import { mountWall } from "../tournaments/wall.js";
import { startPage } from "./start.js";

const SLIDE_MS = 10_000;

const live = followEvent(startPage());
const { dataset } = live.element;
const hold = find("#hold");
let slide = Number(dataset.slide);
let timer = 0;

/** @param {number} step */
function turn(step) {
  const count = Number(dataset.slides);
  slide = (slide + step + count) % count;
  if (count > 1) live.refresh();
  turnLater();
}

function turnLater() {
  clearTimeout(timer);
  if (hold.getAttribute("aria-pressed") === "false") timer = setTimeout(() => turn(1), SLIDE_MS);
}

live.address = () => `${location.pathname}?phase=${dataset.phase}&slide=${slide}`;
live.addEventListener("change", () => {
  if (slide !== Number(dataset.slide)) turnLater();
  slide = Number(dataset.slide);
});
onPress(find("#previous"), () => turn(-1));
onPress(find("#onward"), () => turn(1));
onPress(hold, () => {
  hold.setAttribute("aria-pressed", String(hold.getAttribute("aria-pressed") === "false"));
  turnLater();
});
for (const key of ["ArrowLeft", "PageUp"]) onKey(key, find("#previous"));
for (const key of ["ArrowRight", "PageDown"]) onKey(key, find("#onward"));
turnLater();
mountWall();
