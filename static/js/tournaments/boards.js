/** The small live boards of an event or a class. */

import { showSmallBoard } from "../boards/small.js";
import { find } from "../site/dom.js";

/** @typedef {import("../boards/small.js").SmallBoard & {game: string, turn: number | null}} Board */

/**
 * @param {import("../site/connection.js").Connection} connection
 * @param {import("../site/live_part.js").LivePart} live
 */
export function showBoards(connection, live) {
  /** @type {Record<string, Board>} By what their cards have in `data-board`. */
  let boards = {};

  function draw() {
    for (const card of live.element.querySelectorAll("[data-board]")) {
      const board = boards[card.getAttribute("data-board") ?? ""];
      if (!board) continue;
      card.setAttribute("href", `/game/${board.game}/`);
      showSmallBoard(find(".board-frame", card), board);
      for (const seat of [0, 1]) {
        find(`.side.seat-${seat}`, card).classList.toggle("to-move", board.turn === seat);
      }
    }
  }

  connection.on("boards", (news) => {
    boards = news.boards;
    draw();
  });
  live.addEventListener("change", draw);
}
