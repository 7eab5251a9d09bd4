/** A bot's random numbers: Mulberry32, the twin of `Dice` in bots/offline.py. */

export class Dice {
  #state;

  /**
   * Each ply has numbers of its own, so a reload changes nothing and the server can check them.
   * @param {number} seed The game's.
   * @param {number} ply
   */
  constructor(seed, ply) {
    this.#state = (seed + Math.imul(ply, 0x9e3779b9)) | 0;
  }

  random() {
    this.#state = (this.#state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.#state ^ (this.#state >>> 15), this.#state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  /** @param {number} most A whole number from 0 to this. */
  upTo(most) {
    return Math.floor(this.random() * (most + 1));
  }

  /** @param {number[]} items */
  shuffle(items) {
    for (let place = items.length - 1; place > 0; place--) {
      const other = this.upTo(place);
      [items[place], items[other]] = [items[other], items[place]];
    }
  }
}
