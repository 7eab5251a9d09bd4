/** Keeps the visitor's own games on the home page true, by fetching the page again. */

import { find } from "../site/dom.js";

/** @param {import("../site/connection.js").Connection} connection */
export function followMyGames(connection) {
  let asking = new AbortController();

  async function refresh() {
    asking.abort();
    asking = new AbortController();
    const html = await fetch("/", { signal: asking.signal })
      .then((response) => response.text())
      .catch(() => "");
    const page = new DOMParser().parseFromString(html, "text/html");
    const shelves = page.querySelector("#my-shelves");
    // Nothing is taken from under the keyboard.
    if (!shelves || document.querySelector("#my-shelves :focus, .errands .urgent:focus")) return;
    if (!shelves.isEqualNode(find("#my-shelves"))) find("#my-shelves").replaceWith(shelves);
    const [old, waiting] = [document, page].map((each) => each.querySelector(".errands .urgent"));
    if (old?.isEqualNode(waiting)) return;
    old?.remove();
    if (waiting) find(".errands").prepend(waiting);
  }

  for (const type of ["playing", "waiting"]) {
    let last = "";
    connection.on(type, (news) => {
      if (last && last !== JSON.stringify(news)) refresh();
      last = JSON.stringify(news);
    });
  }
}
