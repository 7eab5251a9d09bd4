/** A player's games: their small boards, and filters that apply without leaving the page. */

import "./plain.js";
import { showSmallBoard } from "../boards/small.js";
import { announce } from "../site/announce.js";
import { showLocalDates } from "../site/dates.js";
import { find } from "../site/dom.js";
import { ngettext } from "../site/i18n.js";

const form = /** @type {HTMLFormElement} */ (find("#filters"));
let asking = new AbortController();

function showBoards() {
  for (const frame of document.querySelectorAll("[data-board]")) {
    showSmallBoard(frame, JSON.parse(frame.getAttribute("data-board") ?? ""));
  }
}

/**
 * The form stays as it is, and with it the keyboard's place.
 * @param {Document} page
 */
function takeGamesFrom(page) {
  find("#found").replaceWith(find("#found", page));
  // Their links carry the filters.
  document.querySelector("#records")?.replaceWith(find("#records", page));
  for (const field of document.querySelectorAll("input[name=next]")) {
    field.setAttribute("value", location.pathname + location.search);
  }
  showLocalDates();
  showBoards();
  const count = document.querySelectorAll(".played").length;
  announce(
    document.querySelector("#found .nothing p")?.textContent ??
      ngettext("Showing %(count)s game.", "Showing %(count)s games.", count),
  );
}

form.addEventListener("change", async () => {
  asking.abort();
  asking = new AbortController();
  const { signal } = asking;
  const address = new URL(location.pathname, location.href);
  for (const [name, value] of new FormData(form)) {
    if (value) address.searchParams.set(name, String(value));
  }
  find("#found").ariaBusy = "true";
  const html = await fetch(address, { signal })
    .then((response) => response.text())
    .catch(() => "");
  if (signal.aborted) return;
  const page = new DOMParser().parseFromString(html, "text/html");
  // Whatever went wrong has a page that explains it.
  if (!page.querySelector("#found")) return location.assign(address);
  history.replaceState(null, "", address);
  takeGamesFrom(page);
});
showBoards();
