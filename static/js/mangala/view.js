/** The board's elements, and how a frame is drawn on them. */

import { element, icon, setText } from "../site/dom.js";
import { emblemOf } from "../site/names.js";
import { Pile } from "./piles.js";
import { HOLES, isStore, ownerOf, pitOf } from "./rules.js";

const GLASS = ["cobalt", "amber", "turquoise", "pearl", "coral", "jade"];

/** @typedef {{element: HTMLElement, pile: Pile, count: HTMLElement, tag: HTMLElement}} Hole */

export class BoardView {
  /** @param {boolean} interactive Whether the pits are buttons. */
  constructor(interactive) {
    this.holes = Array.from({ length: HOLES }, (_, hole) => makeHole(hole, interactive));
    this.stones = Array.from({ length: 48 }, (_, id) => makeStone(id));
    this.hand = new Pile(element("span", { class: "pile hand" }), false);
    this.element = element("div", { class: "board" });
    this.orient(0);
  }

  /** @param {number} bottom The seat whose row is nearest to the viewer. */
  orient(bottom) {
    const ordered = [...this.holes.slice(bottom * 7), ...this.holes.slice(0, bottom * 7)];
    for (const [place, { element: hole }] of ordered.entries()) {
      hole.dataset.side = place < 7 ? "near" : "far";
      hole.style.gridArea = `h${place}`;
    }
    const inlay = element("span", { class: "inlay" });
    this.element.replaceChildren(inlay, ...ordered.map((hole) => hole.element), this.hand.element);
  }

  /** @param {import("./frames.js").Frame} frame */
  draw(frame) {
    for (const animation of this.element.getAnimations({ subtree: true })) {
      if (!(animation instanceof CSSAnimation)) animation.cancel();
    }
    for (const [hole, ids] of frame.stones.entries()) {
      this.holes[hole].pile.set(ids.map((id) => this.stones[id]));
      this.recount(hole);
    }
    this.mark(frame.turn);
  }

  /** @param {number} hole */
  recount(hole) {
    const { element: shown, pile, count } = this.holes[hole];
    setText(count, String(pile.size));
    shown.classList.toggle("empty", pile.size === 0);
    count.classList.toggle("six-or-nine", pile.size === 6 || pile.size === 9);
  }

  /**
   * Marks the pits that a turn was played from and captured from.
   * @param {import("./rules.js").Effect[]} effects
   */
  mark(effects) {
    for (const { element: hole } of this.holes) delete hole.dataset.last;
    for (const effect of effects) {
      if (effect.type === "sown") this.holes[effect.source].element.dataset.last = "played";
      if (effect.type === "even_capture" || effect.type === "empty_capture") {
        for (const hole of effect.holes) this.holes[hole].element.dataset.last = "taken";
      }
    }
  }

  /**
   * @param {number | null} source The pit that would be lifted; null clears the preview.
   * @param {number[]} path The holes that its stones would fall into.
   */
  preview(source, path) {
    for (const [hole, { element: shown }] of this.holes.entries()) {
      const falling = path.filter((each) => each === hole).length;
      if (falling) shown.dataset.falling = `+${falling}`;
      else delete shown.dataset.falling;
      shown.classList.toggle("lifted", hole === source);
      shown.classList.toggle("landing", hole === path[path.length - 1]);
    }
  }
}

/**
 * @param {number} hole
 * @param {boolean} interactive
 * @returns {Hole}
 */
function makeHole(hole, interactive) {
  const store = isStore(hole);
  const pile = new Pile(element("span", { class: "pile" }), store);
  const count = element("span", { class: "count" });
  const tag = element("span", { class: "tag" });
  const well = element("span", { class: "well" }, pile.element, tag);
  const attributes = { class: `hole ${store ? "store" : "pit"} seat-${ownerOf(hole)}` };
  const made =
    interactive && !store
      ? element("button", { ...attributes, type: "button" }, well, count)
      : element("span", attributes, well, count);
  if (store) well.prepend(icon(emblemOf(ownerOf(hole))));
  else count.dataset.pit = String(pitOf(hole));
  if (interactive) {
    tag.id = `tag-${hole}`;
    made.setAttribute("aria-describedby", tag.id);
  }
  if (interactive && store) made.setAttribute("role", "img");
  return { element: made, pile, count, tag };
}

/** @param {number} id */
function makeStone(id) {
  const glass = GLASS[(id + Math.floor(id / 12)) % GLASS.length];
  return element("span", { class: `stone ${glass} cut-${(id * 7) % 5}` });
}
