/** The next thing worth doing, on the game over card. */

import { guardAgainstStrayTaps } from "../site/dialogs.js";
import { find } from "../site/dom.js";
import { completedLessons } from "../tutorial/progress.js";

/** @type {Record<string, string>} The lesson about each thing that a move can do. */
const LESSONS = {
  extra_turn: "extra-turn",
  even_capture: "even-pit",
  empty_capture: "empty-pit",
  swept: "ending",
};

/**
 * The lessons about how a seat won its stones, the most rewarding way first.
 * @param {Array<{effects: Array<{type: string, seat: number, stones?: number}>}>} frames
 * @param {number} winner
 */
export function lessonsFrom(frames, winner) {
  const gains = new Map();
  for (const { type, seat, stones = 1 } of frames.flatMap(({ effects }) => effects)) {
    const lesson = LESSONS[type];
    if (lesson && seat === winner) gains.set(lesson, (gains.get(lesson) ?? 0) + stones);
  }
  const ranked = [...gains.keys()].sort((one, another) => gains.get(another) - gains.get(one));
  // Whoever lost before any of these happened may be lost altogether.
  return ranked.length ? ranked : ["sowing"];
}

/**
 * The steps that suit a player, best first. The card shows the first that its game has.
 * @param {object} facts
 * @param {"won" | "lost" | null} facts.result
 * @param {boolean} facts.waiting Another game waits on them.
 * @param {string[]} facts.lessons Those that bear on this game, and that they have yet to take.
 * @param {boolean} facts.parted The players are not to be brought together again.
 */
export function nextSteps({ result, waiting, lessons, parted }) {
  return [
    ...(waiting ? ["waiting"] : []),
    ...(result === "won" ? ["stronger"] : []),
    ...(result === "lost" ? [...lessons.map((slug) => `lesson ${slug}`), "gentler"] : []),
    ...(parted ? [] : ["challenge"]),
    "friend",
  ];
}

/** @param {import("./page.js").GamePage} page */
export function mountOnward(page) {
  const { game, playback, card } = page;
  const row = find("#onward-choices");
  const controls = /** @type {HTMLElement[]} */ ([...row.querySelectorAll("[data-next]")]);
  // As the page was served, a game under way may itself have been among them.
  let waiting = game.state.outcome ? Number(row.dataset.waiting) : 0;
  game.connection.on("waiting", ({ count, rematch_of: rematches }) => {
    // The card already offers this game's rematch.
    waiting = count - Number(rematches.includes(game.state.id));
  });

  page.onDraw(() => {
    const { outcome, seats } = game.state;
    if (!outcome) return;
    const winner = outcome.annulled ? null : outcome.winner;
    const deleted = seats.some(({ player }) => player.kind === "deleted");
    const taken = completedLessons();
    const forPlayer = nextSteps({
      result: winner === null ? null : winner === game.seat ? "won" : "lost",
      waiting: waiting > 0,
      lessons: lessonsFrom(playback.frames, winner ?? 0).filter((slug) => !taken.includes(slug)),
      parted: "parted" in card.dialog.dataset || deleted || outcome.ending === "left",
    });
    const steps = game.seat === null ? ["watch"] : forPlayer;
    const [best] = steps.flatMap((step) => controls.filter(({ dataset }) => dataset.next === step));
    if (best?.hidden) guardAgainstStrayTaps(best);
    for (const control of controls) {
      if (control !== best && control === document.activeElement) find("h2", card.dialog).focus();
      control.hidden = control !== best;
    }
  });
}
