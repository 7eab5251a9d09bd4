/**
 * Where stones lie in a hole: on a honeycomb, filled from the middle, so that none hides another.
 * Lengths are in stone widths. A crowded hole shrinks its stones instead of stacking them.
 */

/** @typedef {{across: number, along: number, reach: number}} Slot */

const HALF_WIDTH = 1.72;
const SPACING = 1.03;

/**
 * @param {number} straight Half the length of the hole's straight sides.
 * @returns {Slot[]}
 */
function honeycomb(straight) {
  const slots = [];
  for (let row = -12; row <= 12; row++) {
    for (let column = -4; column <= 4; column++) {
      const across = (column + (row % 2 ? 0 : 0.5)) * SPACING;
      const along = row * 0.866 * SPACING;
      slots.push({ across, along, reach: reachOf(across, along, straight) });
    }
  }
  // Of the slots that fit at full size, the nearest to the middle come first.
  const distance = (/** @type {Slot} */ slot) => Math.hypot(slot.across, slot.along * 0.8);
  return slots.sort((a, b) => a.reach - b.reach || distance(a) - distance(b)).slice(0, 48);
}

/**
 * How many times larger the hole would have to be for this stone to fit.
 * @param {number} across
 * @param {number} along
 * @param {number} straight
 */
function reachOf(across, along, straight) {
  for (let size = 1; ; size += 0.04) {
    const beyond = Math.max(0, Math.abs(along) - straight * size);
    if (Math.hypot(across, beyond) + 0.5 <= HALF_WIDTH * size) return size;
  }
}

const PIT = honeycomb(0.72);
const STORE = honeycomb(4);

export class Pile {
  /**
   * @param {HTMLElement} element
   * @param {boolean} store
   */
  constructor(element, store) {
    this.element = element;
    this.slots = store ? STORE : PIT;
  }

  get size() {
    return this.element.childElementCount;
  }

  /** @param {HTMLElement} stone */
  add(stone) {
    this.#place(stone, this.size);
    this.element.append(stone);
    this.#fit();
  }

  /** @param {HTMLElement[]} stones */
  set(stones) {
    for (const [index, stone] of stones.entries()) this.#place(stone, index);
    const same = stones.every((stone, index) => this.element.children[index] === stone);
    if (!same || stones.length !== this.size) this.element.replaceChildren(...stones);
    this.#fit();
  }

  /**
   * @param {HTMLElement} stone
   * @param {number} index
   */
  #place(stone, index) {
    stone.style.setProperty("--across", this.slots[index].across.toFixed(3));
    stone.style.setProperty("--along", this.slots[index].along.toFixed(3));
  }

  #fit() {
    const reach = this.slots[Math.max(0, this.size - 1)].reach;
    this.element.style.setProperty("--zoom", (1 / reach).toFixed(3));
  }
}
