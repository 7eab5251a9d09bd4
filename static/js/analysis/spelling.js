/** Reads a game's moves however they were written down: "523", "1. 5 2  2. 3", "Ali: 5. kuyu". */

import { legalPits, play } from "../mangala/rules.js";
import { playable } from "./lines.js";

/**
 * @typedef {import("../mangala/rules.js").Position} Position
 * @typedef {{pit: number, from: number, to: number}} Written A move, and its place in the text.
 * @typedef {Written & {why: "no_pit" | "empty" | "over" | "out_of_turn", side: number | null}} Fault
 */

export const LONGEST_TEXT = 10_000;
const WORDS = [
  "one first bir birinci",
  "two second iki ikinci",
  "three third uc ucuncu",
  "four fourth dort dorduncu",
  "five fifth bes besinci",
  "six sixth alti altinci",
];
const MONTH =
  "(oca|[şs]ub|mar|n[iİ]s|may|haz|tem|a[ğg]u|eyl|ek[iİ]|kas|ara|jan|feb|apr|ju[nl]|aug|sep|oct|nov|dec)\\p{L}*\\.?";
const TURKISH_LABEL = "(set|tur|el|oyun|ma[çc]|masa|s[ıi]n[ıi]f)(?!\\p{L})";
const LABEL = `(${TURKISH_LABEL}|round|turn|game|match|table|board)`;

/**
 * A pattern, and whether it counts after the two characters before it. Safari 15 can't look behind.
 * @typedef {[RegExp, ((before: string, found: string) => boolean)?]} Search
 */

/** @param {RegExp} ending */
const notAfter = (ending) => (/** @type {string} */ before) => !ending.test(before);
const beginsWord = notAfter(/\p{L}$/u);

/** @type {Search[]} */
const NOT_MOVES = [
  [/\{[^{}]*\}|\[[^[\]]*\p{L}[^[\]]*\]|\([^()]*[\p{L}+][^()]*\)/gu],
  // Dates and times.
  [
    /(\d\d?[./-]\d\d?[./-]20\d\d|[0-3]\d[./](0\d|1[0-2])[./][2-9]\d|20\d\d-\d\d-\d\d|\d\d:\d\d(:\d\d)?)(?![\d./-]*\d)/g,
    notAfter(/[\d./-]$/),
  ],
  [new RegExp(`(\\d\\d? ${MONTH}|${MONTH} \\d\\d?,?) 20\\d\\d`, "giu"), notAfter(/[\d\p{L}]$/u)],
  // "2. set", "Game 1", "Masa: 3" and "4/B". Moves may follow on their line.
  [new RegExp(`\\d\\d?\\. ?${TURKISH_LABEL}(?! \\d+:)`, "giu"), notAfter(/\d$/)],
  [new RegExp(`${LABEL}([ #]+\\d\\d?(?!\\d)|: ?\\d\\d?(?=[ ,;]*($|\\p{L})))`, "gimu"), beginsWord],
  [/\d\d?[/-]\p{Lu}(?![\p{L}\d:])/gu, notAfter(/[\d\p{L}]$/u)],
  [/(result|score|sonu[cç]|skor|class|s[ıi]n[ıi]f|date|tar[iİ]h)(?!\p{L}).*/giu, beginsWord],
  [
    /(player|oyuncu|p) ?[12] ?:|[12]\. ?oyuncu/giu,
    (before, found) => (/^\d/.test(found) ? !/\d$/.test(before) : beginsWord(before)),
  ],
  [/\d+ ?(stones?|taş|tas)(?!\p{L})/giu],
  // What a move captured. "4+2" may also be two moves of one turn, which `readMoves` tries.
  [/[x×] ?\d+|\+\d+/g, (before, found) => (found[0] === "+" ? /\d $/ : /\d ?$/).test(before)],
  [/(1-0|0-1|1\/2-1\/2|½-½)\s*$/g, notAfter(/\S$/)],
];
/** @type {Search} */
const CAPTURES = [/\+\d+/g, (before) => /\d$/.test(before)];
/** @type {Search} Two numbers that may add up to 48, unless they are part of a run of moves. */
const SCORE = [/(\d\d?)(?:[-–:]| [-–:] )(\d\d?)(?![\d-]| [-–])/g, notAfter(/([\d-]|[-–] )$/)];
/** @type {Search} The same on a last line, with names: "Ali 26 - Ayşe 22". */
const NAMED_SCORE = [/\n\p{L}[\p{L} :]*(\d\d?) ?[-–:,] ?\p{L}[\p{L} :]*(\d\d?)\s*$/gu];
const PLAYERS_ROW = /^\s*\p{L}[\p{L} .]*[:\t;,]\P{L}*$/u;
/** @type {Search[]} */
const NUMBERINGS = [
  [
    /(?:move|hamle) (\d+)|(\d+)\. ?hamle/giu,
    (before, found) => /^\d/.test(found) || beginsWord(before),
  ],
  [/(\d+) ?(?:\.|\)|:)(?![ .]*(?:kuyu|çukur|pit))/giu, notAfter(/[\d(]$/)],
  [/^[ \t"]*(\d+)(?=[ \t",;|–-]+\S)/gm],
];

/** @param {string} text Blanked, so that places in the text stay what they were. */
const blank = (text) => " ".repeat(text.length);

/**
 * @param {string} text
 * @param {Search} search
 */
function findAll(text, [pattern, counts = () => true]) {
  const found = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    if (counts(text.slice(Math.max(0, match.index - 2), match.index), match[0])) found.push(match);
    else pattern.lastIndex = match.index + 1;
  }
  return found;
}

/**
 * @param {string} text
 * @param {RegExpExecArray[]} matches
 */
function without(text, matches) {
  return matches.reduce(
    (rest, { 0: found, index }) =>
      rest.slice(0, index) + blank(found) + rest.slice(index + found.length),
    text,
  );
}

/**
 * Numbers count moves only if they run 1, 2, 3… with a move after each.
 * @param {string} text
 */
function withoutNumbering(text) {
  for (const [kind, search] of NUMBERINGS.entries()) {
    const found = findAll(text, search);
    let [rest, next] = [text, 1];
    for (const [index, match] of found.entries()) {
      const end = match.index + match[0].length;
      const number = Number(match[1] ?? match[2]);
      const after = text.slice(end, found[index + 1]?.index);
      // "1. 5. 2. 3." has pits that look like numbers too.
      if (number !== next && !(number === next - 1 && text.startsWith("..", end))) continue;
      if ((index < found.length - 1 || next < 3) && !/[\p{L}\d]/u.test(after)) continue;
      rest = without(rest, [match]);
      next = number + 1;
    }
    const whole = next > Math.max(2, found.length - 2) || next === found.length + 1;
    if (kind < 2 ? next > 1 && (whole || next > 3) : next > 2 && whole) return rest;
  }
  return text;
}

/**
 * @param {string} text
 * @param {RegExp} pattern
 * @param {(found: string) => number} pitOf
 * @returns {Written[]}
 */
function scan(text, pattern, pitOf) {
  return [...text.matchAll(pattern)]
    .map(({ 0: found, index }) => ({ pit: pitOf(found), from: index, to: index + found.length }))
    .filter(({ pit }) => pit >= 0);
}

/** @param {string} found */
function digitOrWord(found) {
  if (/\d/.test(found)) return Number(found);
  const word = found.normalize("NFD").replace(/\p{M}/gu, "").replace(/ı/g, "i").toLowerCase();
  const place = WORDS.findIndex((spellings) => spellings.split(" ").includes(word));
  return place < 0 ? -1 : place + 1;
}

/**
 * Some people number the far row on from 7 to 12.
 * @param {Position} first
 * @param {string} text
 */
function roundTheBoard(first, text) {
  const written = scan(text, /\d+/g, Number);
  const far = written.map(({ pit }) => pit > 6);
  let position = first;
  for (const [index, move] of written.entries()) {
    if (far[index]) move.pit -= 6;
    const sameSide = position.side === first.side;
    if (sameSide !== (far[index] === far[0]) || !legalPits(position).includes(move.pit)) {
      return index > 3 && far.slice(0, index).includes(true) ? written.map(within) : [];
    }
    position = play(position, move.pit).position;
  }
  return written;

  /** @type {(move: Written) => Written} */
  function within(move) {
    const number = Number(text.slice(move.from, move.to));
    return { ...move, pit: number > 6 ? number - 6 : number };
  }
}

/**
 * All of the starter's moves, then all of the other's. The rules say how they take turns.
 * @param {Position} first
 * @param {Written[]} written
 * @param {number} secondRowAt
 * @returns {{moves: string, fault: Fault | null}}
 */
function rowByRow(first, written, secondRowAt) {
  const rows = [false, true].map((late) =>
    written.filter(({ from }) => from >= secondRowAt === late),
  );
  const inTurn = [];
  for (let position = first; position.side !== null; ) {
    const move = rows[Number(position.side !== first.side)].shift();
    if (move) inTurn.push(move);
    if (!move || !legalPits(position).includes(move.pit)) break;
    position = play(position, move.pit).position;
  }
  const [{ moves, fault }, [spare]] = [judge(first, inTurn), rows.flat()];
  if (fault || !spare) return { moves, fault };
  const { side } = playable(first, [...moves].map(Number)).position;
  return { moves, fault: { ...spare, why: side === null ? "over" : "out_of_turn", side } };
}

/**
 * The moves as far as they can be played, and the first that can't.
 * @param {Position} first
 * @param {string} typed
 * @returns {{moves: string, fault: Fault | null}}
 */
export function readMoves(first, typed) {
  let text = typed.replace(/[０-９]/g, (digit) => digit.normalize("NFKC"));
  for (const search of NOT_MOVES) text = without(text, findAll(text, search));
  const scores = [SCORE, NAMED_SCORE]
    .flatMap((search) => findAll(text, search))
    .filter(([, one, other]) => +one + +other === 48)
    // Between moves, "6-42" is two turns.
    .filter(({ 0: { length }, index }) =>
      [text.slice(0, index), text.slice(index + length)].some((rest) => !/\d/.test(rest)),
    );
  text = without(text, scores);
  const [plain, lessCaptures] = [text, without(text, findAll(text, CAPTURES))].map(
    withoutNumbering,
  );
  const rows = plain.split("\n").filter((line) => /\d/.test(line));
  if (rows.length === 2 && rows.every((row) => PLAYERS_ROW.test(row))) {
    return rowByRow(first, scan(plain, /\d/g, Number), plain.lastIndexOf(rows[1]));
  }
  const pattern = /\d/.test(plain) ? /\d/g : /\p{L}+/gu;
  const readings = [plain, lessCaptures].map((each) => scan(each, pattern, digitOrWord));
  if (fitsCaptures(first, readings[1], text)) readings.shift();
  readings.splice(1, 1, roundTheBoard(first, plain));
  if (!readings[0].length && !/[g-z]/i.test(plain)) {
    readings[0] = scan(plain, /[a-f]/gi, (letter) => Number.parseInt(letter, 16) - 9);
  }
  const [usual, round] = readings.map((written) => judge(first, written));
  const goesFurther = (round.fault?.from ?? Infinity) > (usual.fault?.from ?? Infinity);
  return round.moves && goesFurther ? round : usual;
}

/**
 * Whether the first "+6" in the text is what its move captured.
 * @param {Position} first
 * @param {Written[]} written Without those numbers.
 * @param {string} text
 */
function fitsCaptures(first, written, text) {
  const [mark] = findAll(text, CAPTURES);
  const pits = written.filter(({ to }) => mark && to <= mark.index).map(({ pit }) => pit);
  if (!pits.length || playable(first, pits).count < pits.length) return false;
  const before = playable(first, pits.slice(0, -1)).position;
  const [, effect] = play(before, pits[pits.length - 1]).effects;
  return Boolean(effect && "stones" in effect && effect.stones === Number(mark[0]));
}

/**
 * @param {Position} first
 * @param {Written[]} written
 * @returns {{moves: string, fault: Fault | null}}
 */
function judge(first, written) {
  const pits = written.map(({ pit }) => pit);
  const { count, position } = playable(first, pits);
  const [moves, bad, { side }] = [pits.slice(0, count).join(""), written[count], position];
  if (!bad) return { moves, fault: null };
  const why = side === null ? "over" : bad.pit < 1 || bad.pit > 6 ? "no_pit" : "empty";
  return { moves, fault: { ...bad, why, side } };
}
