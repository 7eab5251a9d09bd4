import { element, find } from "./dom.js";

/**
 * Tells screen readers, through the page's one live region.
 * @param {string} text
 */
export function announce(text) {
  const region = find("#announcer");
  // A modal dialog silences everything outside it.
  const home = document.querySelector("dialog[data-modal][open]") ?? document.body;
  if (region.parentElement !== home) home.append(region);
  region.append(element("p", {}, text));
  while (region.children.length > 8) region.firstElementChild?.remove();
}

document.addEventListener(
  "close",
  (event) => {
    const region = find("#announcer");
    if (region.parentElement !== event.target) return;
    region.replaceChildren();
    document.body.append(region);
  },
  true,
);
