/** A bot's move, the twin of bots/choice.py. */

import { legalPits } from "../mangala/rules.js";
import { Dice } from "./dice.js";
import { moveOf, STONE, search } from "./search.js";

/**
 * @typedef {object} Skill As bots/levels.py has it.
 * @property {number} strength
 * @property {number} plies
 * @property {number} notices
 * @property {number} obvious
 * @property {number} hasty
 * @property {number} greed
 * @property {number} nodes
 * @typedef {object} Question
 * @property {import("../mangala/rules.js").Position} position One that is not over.
 * @property {Skill} skill
 * @property {number} seed
 * @property {number} ply
 */

const BLUR = STONE / 2;

/** @param {Question} question */
export function choosePit({ position, skill, seed, ply }) {
  const dice = new Dice(seed, ply);
  const pits = legalPits(position);
  dice.shuffle(pits);
  const gainOf = (/** @type {{gain: number}} */ move) => Math.max(0, move.gain);
  const seen = pits
    .map((pit) => moveOf(position, pit))
    .filter((move) => {
      const appeal = gainOf(move) / skill.obvious;
      return dice.random() < skill.notices + appeal * appeal;
    });
  if (seen.length <= 1) return seen[0]?.pit ?? pits[0];
  const candidates = seen.map((move) => ({
    ...move,
    bonus: dice.upTo(BLUR) + Math.round(skill.greed * gainOf(move) * STONE),
  }));
  const plies = dice.random() < skill.hasty ? 1 : skill.plies;
  return search(candidates, plies, skill.nodes).pit;
}
