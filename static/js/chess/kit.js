import { pictureView } from "../boards/grid.js";
import { element } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { ChessBoard } from "./board.js";
import { coloured, drawPiece, kindName } from "./pieces.js";

/** @typedef {import("./pieces.js").Frame} Frame */

/** @param {import("./pieces.js").Moved} moved */
function moveInWords({ piece, source, target, rook, captured, promoted }) {
  if (rook) return target[0] === "g" ? gettext("short castling") : gettext("long castling");
  const parts = [
    gettext("%(piece)s %(source)s to %(target)s", { piece: kindName(piece), source, target }),
  ];
  if (captured) parts.push(gettext("takes a %(piece)s", { piece: kindName(captured) }));
  if (promoted) parts.push(gettext("becomes a %(piece)s", { piece: kindName(promoted) }));
  return parts.join(", ");
}

/** @type {(frame: Frame, viewer: number | null, names: string[]) => string} */
function describe({ position, effects: [moved] }, viewer, names) {
  const name = moved.seat === viewer ? gettext("You") : names[moved.seat];
  const sentence = `${name}: ${moveInWords(moved)}.`;
  if (!position.check) return sentence;
  return `${sentence} ${moved.san.endsWith("#") ? gettext("Checkmate.") : gettext("Check!")}`;
}

const SAMPLE = "r_bqkb_rpppp_ppp__n__n______p_____B_P________N__PPPP_PPPRNBQK__R";

/** @type {import("../boards/catalogue.js").Kit} */
export const chess = {
  mountBoard: (container, view) => new ChessBoard(container, view),
  mountPicture: (container, frame, starter, bottom = starter) =>
    new ChessBoard(container, { ...pictureView(frame, starter), seat: bottom }, true),
  sample: { position: { board: SAMPLE, side: null, check: false, unsafe: [] }, effects: [] },
  describe,
  narrate: describe,
  // With the piece's figure, since its letter differs between languages.
  chip({ effects: [{ seat, piece, san }] }, starter) {
    const figure = /^[KQRBN]/.test(san) ? drawPiece(coloured(piece, seat === starter)) : "";
    return [element("span", { class: "written" }, figure, figure ? san.slice(1) : san)];
  },
  prompt(frame, viewer, names, turn) {
    if (turn !== viewer) return gettext("%(name)s is to move.", { name: names[turn] });
    return frame.position.check
      ? gettext("Check! Save your king.")
      : gettext("Pick a piece, then its square.");
  },
  sideMark(seat, starter) {
    const label = seat === starter ? gettext("White") : gettext("Black");
    const attributes = { class: "side-mark", role: "img", "aria-label": label, title: label };
    return element("span", attributes, drawPiece(coloured("k", seat === starter)));
  },
};
