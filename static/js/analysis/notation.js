/** The moves as they are written beside the board: the line on show, the others, and the best. */

import { markCurrentRow, moveNumbers, writeDown } from "../game/scoresheet.js";
import { narrateMove } from "../mangala/commentary.js";
import { nextFrame, sowingOf } from "../mangala/frames.js";
import { mangala } from "../mangala/kit.js";
import { element, find, onPress, setEnabled, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";

/** @typedef {import("./page.js").AnalysisPage} AnalysisPage */
/** @typedef {import("../mangala/frames.js").Frame} Frame */

const SHOWN_OF_A_LINE = 6;

/** @param {Frame} frame */
function chipOf(frame) {
  const [pit, ...effect] = mangala.chip(frame, 0);
  const attributes = { class: `sowing seat-${sowingOf(frame).seat}` };
  return element("span", attributes, element("b", {}, pit), ...effect);
}

/**
 * Draws a list again only when it differs, and then keeps the keyboard's focus in it.
 * @param {HTMLElement} list
 * @param {string} content
 * @param {() => void} fill
 */
function redraw(list, content, fill) {
  if (list.dataset.content === content) return;
  const focused = list.contains(document.activeElement);
  list.dataset.content = content;
  list.replaceChildren();
  fill();
  if (focused) (list.querySelector("button") ?? find("[data-step=ArrowLeft]")).focus();
}

/** @param {AnalysisPage} page */
function drawMoves(page) {
  const { lines } = page;
  const list = find("#line");
  redraw(list, `${lines.first.board} ${lines.first.side} ${lines.moves}`, () => {
    const numbers = moveNumbers(lines.frames);
    for (const [ply, frame] of [...lines.frames.entries()].slice(1)) {
      const values = { number: numbers[ply], sentence: narrateMove(frame, null, page.names) };
      const label = gettext("Move %(number)s: %(sentence)s", values);
      const button = element("button", { type: "button", "aria-label": label }, chipOf(frame));
      onPress(button, () => page.change(() => page.lines.go(ply)));
      writeDown(list, numbers[ply], sowingOf(frame).seat, button);
    }
  });
  const buttons = [...list.querySelectorAll("button")];
  const current = buttons[Math.max(0, lines.ply - 1)];
  const moved = current?.tabIndex !== 0 || !current.ariaCurrent;
  for (const [index, button] of buttons.entries()) {
    button.ariaCurrent = String(index + 1 === lines.ply);
    button.tabIndex = button === current ? 0 : -1;
  }
  markCurrentRow(list);
  if (!current || !moved) return;
  if (list.contains(document.activeElement)) current.focus({ preventScroll: true });
  list.scrollTo(
    current.offsetLeft - (list.clientWidth - current.offsetWidth) / 2,
    current.offsetTop - (list.clientHeight - current.offsetHeight) / 2,
  );
}

/** @param {AnalysisPage} page */
function drawVariations(page) {
  const { lines } = page;
  const list = find("#variations");
  list.hidden = lines.all.length < 2;
  redraw(list, `${lines.first.board} ${lines.first.side} ${lines.all}`, () => {
    for (const [index, line] of lines.all.entries()) {
      const { ply, number } = lines.forkOf(index);
      const title = index ? gettext("From move %(number)s", { number }) : gettext("Main line");
      const chips = lines
        .framesOf(line)
        .slice(ply + 1, ply + 1 + SHOWN_OF_A_LINE)
        .map(chipOf);
      const button = element("button", { type: "button" }, element("span", {}, title), ...chips);
      const arrival = () => (index ? ply + 1 : page.lines.forkOf(page.lines.index).ply + 1);
      onPress(button, () => page.change(() => page.lines.show(index, arrival())));
      list.append(element("li", {}, button));
    }
  });
  for (const [index, button] of list.querySelectorAll("button").entries()) {
    button.ariaCurrent = String(index === lines.index);
  }
  setEnabled(find("#promote"), lines.index > 0);
  setEnabled(find("#cut"), lines.ply > 0);
}

/** @param {AnalysisPage} page */
function drawBestLine(page) {
  const { line, proved } = page.values.found;
  const list = find("#best-line");
  const sure = proved === line.length;
  find(".outlook").classList.toggle("no-line", line.length === 0);
  setText(
    find("#best-title"),
    sure ? gettext("Best line") : gettext("Best line; dotted moves are estimates"),
  );
  redraw(list, `${page.lines.frame.position.board} ${line} ${proved}`, () => {
    let { frame } = page.lines;
    for (const [index, pit] of [...line].entries()) {
      frame = nextFrame(frame, Number(pit));
      const sentence = narrateMove(frame, null, page.names);
      const label = index < proved ? sentence : `${gettext("Estimate")}: ${sentence}`;
      const button = element("button", { type: "button", "aria-label": label }, chipOf(frame));
      button.classList.toggle("guessed", index >= proved);
      onPress(button, () => page.change(() => page.lines.play(line.slice(0, index + 1))));
      list.append(element("li", {}, button));
    }
  });
}

/** @param {AnalysisPage} page */
export function mountNotation(page) {
  for (const draw of [drawMoves, drawVariations, drawBestLine]) page.onDraw(() => draw(page));
  onPress(find("#promote"), () => page.change(() => page.lines.promote()));
  onPress(find("#cut"), () => page.change(() => page.lines.cut()));
}
