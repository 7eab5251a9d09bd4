/** Paints the board as a picture, with each stone where it lies on the page. */

import { isStore, ownerOf, pitOf } from "../mangala/rules.js";
import { BoardView } from "../mangala/view.js";

// A stone's width. Every length below is in these.
const U = 44;
const [WIDTH, HEIGHT] = [36, 21.5];
const BOARD = { left: 1.6, top: 1.4, width: 32.8, height: 16.6 };

/** @typedef {CanvasRenderingContext2D} Pen */

/** @param {string} name */
const token = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

/** @type {(pen: Pen, box: number[], radius: number, fill: string | CanvasGradient) => void} */
function slab(pen, [left, top, width, height], radius, fill) {
  pen.fillStyle = fill;
  pen.beginPath();
  const [x0, y0, x1, y1] = [left, top, left + width, top + height].map((each) => each * U);
  const round = Math.min(radius, width / 2, height / 2) * U;
  pen.moveTo(x0 + round, y0);
  pen.arcTo(x1, y0, x1, y1, round);
  pen.arcTo(x1, y1, x0, y1, round);
  pen.arcTo(x0, y1, x0, y0, round);
  pen.arcTo(x0, y0, x1, y0, round);
  pen.fill();
}

/** @type {(pen: Pen, text: string, at: number[], font: string, colour: string) => void} */
function write(pen, text, [x, y], font, colour) {
  Object.assign(pen, { font, fillStyle: colour, textAlign: "center", textBaseline: "middle" });
  pen.fillText(text, x * U, y * U, BOARD.width * U);
}

/** @type {(gradient: CanvasGradient, ...colours: string[]) => CanvasGradient} */
function shaded(gradient, ...colours) {
  for (const [stop, colour] of colours.entries()) {
    gradient.addColorStop(stop / (colours.length - 1), colour);
  }
  return gradient;
}

/** @type {(pen: Pen, at: number[], size: number, glass: string) => void} */
function paintStone(pen, [x, y], size, glass) {
  const box = [x - size / 2, y - size / 2, size, size];
  const [left, top] = [(x - size * 0.16) * U, (y - size * 0.22) * U];
  const light = pen.createRadialGradient(left, top, 0, x * U, y * U, size * U * 0.55);
  slab(pen, box, size / 2, glass);
  slab(pen, box, size / 2, shaded(light, "#fffe", "#fff2", "#0001", "#0009"));
}

/**
 * @param {Pen} pen
 * @param {import("../mangala/view.js").Hole} shown
 * @param {number} hole
 * @param {boolean} near
 * @param {string} [tag]
 */
function paintHole(pen, { pile }, hole, near, tag) {
  const [store, way] = [isStore(hole), near ? 1 : -1];
  const [middle, centre] = [BOARD.top + BOARD.height / 2, WIDTH / 2];
  const x = centre + way * (store ? 13.9 : (pitOf(hole) - 3.5) * 3.9);
  const [y, height] = store ? [middle - way * 1.2, 12.2] : [middle + way * 3.55, 5.1];
  const box = [x - 1.78, y - height / 2, 3.56, height];
  slab(pen, [box[0], box[1] + 0.08, 3.56, height], 1.78, "#ffdaa566");
  const depth = pen.createLinearGradient(0, box[1] * U, 0, (box[1] + height) * U);
  slab(pen, box, 1.78, shaded(depth, token("well-wall"), token("well-floor")));
  const size = Number(pile.element.style.getPropertyValue("--zoom"));
  for (const [index, stone] of [...pile.element.children].entries()) {
    const { across, along } = pile.slots[index];
    const glass = token(`glass-${stone.classList[1]}`);
    paintStone(pen, [x + across * size, y + along * size], size, glass);
  }
  const numeral = middle + way * (store ? 6.3 : 7.1);
  const tile = token(ownerOf(hole) ? "coral" : "cobalt");
  if (store) slab(pen, [x - 1.55, numeral - 1.05, 3.1, 2.05], 0.7, tile);
  write(
    pen,
    String(pile.size),
    [x, numeral],
    `700 ${1.36 * U}px ${token("serif")}`,
    token("ivory"),
  );
  const small = `700 ${0.58 * U}px ${token("sans")}`;
  if (!store) write(pen, String(pitOf(hole)), [x, middle + way * 0.55], small, token("maple"));
  if (!tag) return;
  slab(pen, [x - 1.05, y + way * 2.3 - 0.42, 2.1, 0.84], 0.35, token("gold"));
  write(pen, tag, [x, y + way * 2.3], small, token("well-wall"));
}

/**
 * @param {import("../mangala/frames.js").Frame} frame
 * @param {number} bottom The seat nearest to the viewer.
 * @param {Map<number, string>} tags By hole.
 * @param {string} caption
 * @returns {Promise<Blob | null>}
 */
export async function paintPicture(frame, bottom, tags, caption) {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: WIDTH * U,
    height: HEIGHT * U,
  });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  const { left, top, width, height } = BOARD;
  slab(pen, [0, 0, WIDTH, HEIGHT], 0, token("paper"));
  slab(pen, [left, top + 0.4, width, height], 2.3, token("walnut-edge"));
  const wood = ["walnut-light", "walnut", "walnut-dark"].map(token);
  const light = pen.createLinearGradient(0, 0, 6 * U, HEIGHT * U);
  slab(pen, [left, top, width, height], 2.3, shaded(light, ...wood));
  const grain = Object.assign(new Image(), {
    src: new URL("../../img/grain.svg", import.meta.url),
  });
  if (
    await grain.decode().then(
      () => true,
      () => false,
    )
  ) {
    pen.save();
    pen.clip();
    pen.drawImage(grain, left * U, top * U, width * U, height * U);
    pen.restore();
  }
  const view = new BoardView(false);
  view.draw(frame);
  for (const [hole, shown] of view.holes.entries()) {
    paintHole(pen, shown, hole, ownerOf(hole) === bottom, tags.get(hole));
  }
  write(pen, caption, [WIDTH / 2, HEIGHT - 1.55], `700 ${U}px ${token("serif")}`, token("ink"));
  return new Promise((resolve) => canvas.toBlob(resolve));
}
