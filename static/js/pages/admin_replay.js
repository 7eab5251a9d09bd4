/** Steps through a game, or a report's copy of one, in the admin. */

import { mountPicture } from "../mangala/board.js";
import { narrateMove } from "../mangala/commentary.js";
import { framesOf } from "../mangala/frames.js";
import { find, onPress, pageData, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { nameOf } from "../site/names.js";

const { players, starter, moves, move_times: times } = pageData("replay-data");
const names = players.map(nameOf);
const frames = framesOf(starter, moves);
const picture = find("#replay .board-frame");
const slider = /** @type {HTMLInputElement} */ (find("#ply"));

/** @param {number} ply */
function describe(ply) {
  if (ply === 0) return gettext("The start of the game.");
  const sentence = narrateMove(frames[ply], null, names);
  const seconds = ((times[ply - 1][0] - (times[ply - 2]?.[0] ?? 0)) / 1000).toFixed(1);
  const move = gettext("Move %(number)s: %(sentence)s", { number: ply, sentence });
  return `${move} ${gettext("It took %(seconds)s s.", { seconds })}`;
}

/** @param {number} wanted */
function show(wanted) {
  slider.valueAsNumber = wanted;
  const ply = slider.valueAsNumber;
  mountPicture(picture, frames[ply]);
  picture.setAttribute("aria-label", frames[ply].position.board.join(", "));
  setText(find("#told"), describe(ply));
}

setText(find("#near-name"), names[0]);
setText(find("#far-name"), names[1]);
slider.max = String(moves.length);
slider.addEventListener("input", () => show(slider.valueAsNumber));
onPress(find("#back"), () => show(slider.valueAsNumber - 1));
onPress(find("#onward"), () => show(slider.valueAsNumber + 1));
show(moves.length);
