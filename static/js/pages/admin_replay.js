/** Steps through a game, or a report's copy of one, in the admin. */

import { KITS } from "../boards/kits.js";
import { moveNumbers } from "../game/scoresheet.js";
import { find, onPress, pageData, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { nameOf } from "../site/names.js";

const {
  players,
  rules,
  starter,
  set_up: setUp,
  moves,
  move_times: times,
  frames: served,
} = pageData("replay-data");
const names = players.map(nameOf);
const kit = KITS[rules];
const frames = kit.framesOf?.(starter, moves, setUp) ?? served;
const numbers = moveNumbers(frames);
const picture = find("#replay .board-frame");
const slider = /** @type {HTMLInputElement} */ (find("#ply"));

/** @param {number} ply */
function describe(ply) {
  if (ply === 0) return gettext("The start of the game.");
  const sentence = kit.narrate(frames[ply], null, names);
  const takenS = (times[ply - 1][0] - (times[ply - 2]?.[0] ?? 0)) / 1000;
  const seconds = takenS.toLocaleString(document.documentElement.lang, {
    maximumFractionDigits: 1,
  });
  const move = gettext("Move %(number)s: %(sentence)s", { number: numbers[ply], sentence });
  return `${move} ${gettext("It took %(seconds)s s.", { seconds })}`;
}

/** @param {number} wanted */
function show(wanted) {
  slider.valueAsNumber = wanted;
  const ply = slider.valueAsNumber;
  kit.mountPicture(picture, frames[ply], starter);
  picture.setAttribute("aria-label", [...frames[ply].position.board].join(", "));
  setText(find("#told"), describe(ply));
}

// A picture of pieces with sides has the starter's at the bottom.
const near = kit.sideMark ? starter : 0;
setText(find("#near-name"), names[near]);
setText(find("#far-name"), names[1 - near]);
slider.max = String(moves.length);
slider.addEventListener("input", () => show(slider.valueAsNumber));
onPress(find("#back"), () => show(slider.valueAsNumber - 1));
onPress(find("#onward"), () => show(slider.valueAsNumber + 1));
show(moves.length);
