/** Mangala, in the shape that the game page expects of every game. */

import { element, icon } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { Board, boardRefusalText, mountPicture } from "./board.js";
import { describeMove, describeSweep, narrateMove } from "./commentary.js";
import { firstFrame, framesOf, sowingOf } from "./frames.js";
import { pitOf } from "./rules.js";

/** @typedef {import("./frames.js").Frame} Frame */

/** @param {Frame} frame */
function chip(frame) {
  const pit = String(pitOf(sowingOf(frame).source));
  const [, effect] = frame.effects;
  if (effect?.type === "extra_turn") return [pit, element("small", {}, icon("again"))];
  const captured = effect && "stones" in effect && effect.type !== "swept";
  return captured ? [pit, element("small", {}, `+${effect.stones}`)] : [pit];
}

/** @type {(frame: Frame, viewer: number | null, names: string[], turn: number, animating: boolean) => string} */
function prompt(frame, viewer, names, turn, animating) {
  if (frame.effects.some((effect) => "stones" in effect)) return describeMove(frame, viewer, names);
  const again = !animating && frame.effects.some(({ type }) => type === "extra_turn");
  const values = { name: names[turn] };
  if (turn !== viewer) {
    return again
      ? gettext("%(name)s plays again.", values)
      : gettext("%(name)s is playing.", values);
  }
  if (animating) return gettext("Sowing…");
  return again ? gettext("You play again!") : gettext("Pick one of your pits.");
}

/** @type {import("../boards/catalogue.js").Kit} */
export const mangala = {
  mountBoard: (container, view) =>
    new Board(container, {
      ...view,
      onPlay: (pit) => view.onPlay(String(pit)),
      onRefuse: (why) => view.onRefuse(boardRefusalText(why)),
    }),
  mountPicture: (container, frame, _starter, bottom = 0) =>
    mountPicture(container, frame).orient(bottom),
  sample: { ...framesOf(0, [..."46425314"])[8], turn: [] },
  describe: describeMove,
  narrate: narrateMove,
  chip,
  prompt,
  framesOf,
  stillFrame: firstFrame,
  // Who gets the last stones surprises people, so the result spells it out.
  explainEnd: describeSweep,
};
