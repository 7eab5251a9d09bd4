/** The value over the game. The nearer player's advantage is up. A slider lies over it. */

import { find, setText } from "../site/dom.js";
import { lastOf } from "../site/lists.js";

const HEIGHT = 100;
const LEAST_SCALE = 8;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}

/** @type {(kind: string, d: string) => Element} */
const path = (kind, d) => shape("path", { class: kind, d });

/**
 * A stroke of no length stays round however the picture is stretched.
 * @type {(kind: string, at: number[]) => Element}
 */
const dot = (kind, at) => path(`dot ${kind}`, `M${at}h0`);

export class Graph {
  slider = /** @type {HTMLInputElement} */ (find("#graph input"));
  #picture = /** @type {SVGElement} */ (document.querySelector("#graph svg"));
  #walk;

  /**
   * @param {import("./walk.js").Walk} walk
   * @param {(ply: number) => void} onPick
   */
  constructor(walk, onPick) {
    this.#walk = walk;
    this.slider.max = String(walk.moves.length);
    this.slider.addEventListener("input", () => onPick(this.slider.valueAsNumber));
    this.#picture.setAttribute("viewBox", `0 ${-HEIGHT / 2} ${walk.moves.length} ${HEIGHT}`);
  }

  /**
   * @param {number} seat Whose advantage is up.
   * @param {string[]} names
   * @param {number | null} decidingPly
   */
  draw(seat, names, decidingPly) {
    const walk = this.#walk;
    const { verdicts } = walk.feed.review;
    const own = walk.path.filter((verdict) => verdict !== undefined);
    const sizes = [...verdicts, ...own].map(({ value }) => Math.abs(value));
    const scale = Math.max(LEAST_SCALE, ...sizes);
    /** @param {import("./feed.js").Verdict} verdict */
    const place = (verdict) => [
      Math.min(verdict.ply, walk.moves.length),
      (-walk.leadOf(seat, verdict) / scale) * HEIGHT * 0.42,
    ];

    const turning = decidingPly !== null && walk.verdictAt(decidingPly);
    const here = lastOf(walk.path);
    this.#picture.replaceChildren(
      ...this.#curve(place, seat),
      path("cursor", `M${walk.ply} ${-HEIGHT / 2}v${HEIGHT}`),
      ...(own.length > 1 ? [path("tried", `M${own.map(place).join("L")}`)] : []),
      ...(turning ? [dot("rim", place(turning)), dot("turning", place(turning))] : []),
      ...(here ? [dot("here", place(here))] : []),
    );
    this.slider.valueAsNumber = walk.ply;
    for (const [edge, side] of Object.entries({ top: seat, bottom: 1 - seat })) {
      const label = find(`#graph .${edge}`);
      label.className = `scale ${edge} seat-${side}`;
      label.dataset.scale = `${edge === "top" ? "+" : "−"}${scale}`;
      setText(label, names[side]);
    }
  }

  /**
   * @param {(verdict: import("./feed.js").Verdict) => number[]} place
   * @param {number} seat
   */
  #curve(place, seat) {
    const { verdicts } = this.#walk.feed.review;
    /** @type {Map<string, string>} */
    const strokes = new Map();
    /** @type {(kind: string, d: string) => unknown} */
    const add = (kind, d) => strokes.set(kind, (strokes.get(kind) ?? "") + d);
    for (const [index, after] of verdicts.slice(1).entries()) {
      const kind = verdicts[index].exact && after.exact ? "exact" : "estimate";
      const [[x0, y0], [x1, y1]] = [place(verdicts[index]), place(after)];
      const crossing = y0 * y1 < 0 ? x0 + y0 / (y0 - y1) : null;
      const parts =
        crossing === null
          ? [[x0, y0, x1, y1]]
          : [
              [x0, y0, crossing, 0],
              [crossing, 0, x1, y1],
            ];
      for (const [left, from, right, to] of parts) {
        const leader = from + to < 0 ? seat : 1 - seat;
        add(`area ${kind} seat-${leader}`, `M${left} 0V${from}L${right} ${to}V0z`);
      }
      add(`line ${kind}`, `M${x0} ${y0}L${x1} ${y1}`);
    }
    // Sorted, so that the areas lie under the lines.
    const drawn = [...strokes].sort().map(([kind, d]) => path(kind, d));
    return [path("level", `M0 0H${this.#walk.moves.length}`), ...drawn];
  }
}
