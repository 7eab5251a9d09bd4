import { mountPicture } from "../mangala/board.js";
import { firstFrame } from "../mangala/frames.js";

export function drawPuzzlePictures() {
  for (const frame of document.querySelectorAll("[data-puzzle]")) {
    if (!(frame instanceof HTMLElement)) continue;
    const board = (frame.dataset.puzzle ?? "").split(",").map(Number);
    mountPicture(frame, firstFrame({ board, side: 0 }));
  }
}
