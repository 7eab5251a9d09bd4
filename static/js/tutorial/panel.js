/** The rules over a game, which goes on. The panel repeats the clocks and the news that it covers. */

import { find, findDialog, onPress, setText } from "../site/dom.js";

/**
 * @param {import("../game/page.js").AnyPage} page
 * @param {(panel: HTMLElement) => void} [illustrate] Called when it first opens.
 */
export function mountRulesPanel(page, illustrate) {
  const panel = findDialog("#rules-panel");
  const opener = find("#rules-link");
  let drawn = false;
  let mirrored = "";

  function close() {
    if (!panel.open) return;
    const hadFocus = panel.contains(document.activeElement);
    panel.close();
    if (hadFocus) opener.focus();
    if (history.state?.rules) history.back();
  }

  opener.setAttribute("aria-haspopup", "dialog");
  opener.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (panel.open) return close();
    if (!drawn) illustrate?.(panel);
    drawn = true;
    page.card.close();
    panel.show();
    // On a phone it looks like a page, so Back must close it and not leave the game.
    if (!history.state?.rules) history.pushState({ rules: true }, "");
    find("h2", panel).focus();
    page.draw();
  });
  onPress(find("#close-rules"), close);
  addEventListener("popstate", close);
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") close();
  });

  page.onDraw(() => {
    if (page.card.dialog.open) close();
    if (!panel.open) return;
    setText(find(".glance-news", panel), find("#notice p").textContent ?? "");
    const bars = [find("#near-seat"), find("#far-seat")];
    const shown = bars.map((bar) => bar.className + bar.textContent).join();
    if (shown === mirrored) return;
    mirrored = shown;
    const copies = bars.map((bar) => /** @type {HTMLElement} */ (bar.cloneNode(true)));
    for (const copy of copies) {
      copy.removeAttribute("id");
      for (const extra of copy.querySelectorAll("[id]")) extra.remove();
    }
    find(".glance", panel).replaceChildren(...copies);
  });
}
