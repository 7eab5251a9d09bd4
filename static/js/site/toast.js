/** A line of news that floats over the page for a while, and leads to what it is about. */

import { announce } from "./announce.js";
import { guardAgainstStrayTaps } from "./dialogs.js";
import { element, find, onPress } from "./dom.js";
import { askAttention } from "./title.js";

const SHOWN_MS = 10_000;

let hideTimer = 0;

export function mountToast() {
  onPress(find("#news button"), hideToast);
}

/**
 * @param {{text: string, address: string, picture?: Element}} news
 * @returns {Element} In the document until other news takes its place.
 */
export function showToast({ text, address, picture }) {
  const toast = find("#news");
  const words = element("span", {}, text);
  find("a", toast).replaceChildren(picture ?? "", words);
  find("a", toast).setAttribute("href", address);
  toast.hidden = false;
  guardAgainstStrayTaps(toast);
  announce(text);
  askAttention("news", text);
  hideLater();
  return words;
}

export function hideToast() {
  find("#news").hidden = true;
  askAttention("news", null);
}

function hideLater() {
  clearTimeout(hideTimer);
  hideTimer = setTimeout(() => {
    if (document.hidden || find("#news").matches(":hover, :focus-within")) hideLater();
    else hideToast();
  }, SHOWN_MS);
}
