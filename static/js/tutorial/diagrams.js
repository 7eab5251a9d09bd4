/** The boards beside each rule. The rules code plays the move, so they can't disagree with it. */

import { mountPicture } from "../mangala/board.js";
import { firstFrame, nextFrame, sowingOf } from "../mangala/frames.js";
import { formatClock } from "../site/clock.js";
import { find, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";

/** @param {ParentNode} within */
export function drawDiagrams(within) {
  for (const example of within.querySelectorAll(".example")) {
    const board = example.getAttribute("data-board")?.split(",").map(Number) ?? [];
    const before = firstFrame({ board, side: 0 });
    const after = nextFrame(before, Number(example.getAttribute("data-pit")));
    const { source, holes } = sowingOf(after);
    draw(find(".before", example), before).preview(source, holes);
    draw(find(".after", example), after);
    setText(find(".after .outcome", example), outcomeOf(after));
  }
  for (const clock of within.querySelectorAll("[data-ms]")) {
    setText(clock, formatClock(Number(clock.getAttribute("data-ms"))));
  }
}

/**
 * @param {HTMLElement} figure
 * @param {import("../mangala/frames.js").Frame} frame
 */
function draw(figure, frame) {
  const { board } = frame.position;
  const picture = find(".board-frame", figure);
  const values = {
    mine: board.slice(0, 6).join(", "),
    store: board[6],
    theirs: board.slice(7, 13).join(", "),
    their_store: board[13],
  };
  picture.setAttribute("role", "img");
  picture.setAttribute(
    "aria-label",
    gettext(
      "Your pits: %(mine)s. Your store: %(store)s. Opponent's pits: %(theirs)s. Opponent's store: %(their_store)s.",
      values,
    ),
  );
  return mountPicture(picture, frame);
}

/** @param {import("../mangala/frames.js").Frame} frame */
function outcomeOf({ effects }) {
  const effect = effects[effects.length - 1];
  if (effect.type === "sown") return gettext("it is your opponent's turn");
  if (effect.type === "extra_turn") return gettext("you play again");
  const values = { count: effect.stones };
  if (effect.type !== "swept") return gettext("you capture %(count)s", values);
  return effect.seat === 0
    ? gettext("you take the last %(count)s", values)
    : gettext("your opponent takes the last %(count)s", values);
}
