/** Plays one lesson at a time on the real board. */

import { Board, boardRefusalText } from "../mangala/board.js";
import { narrateMove } from "../mangala/commentary.js";
import { firstFrame, nextFrame } from "../mangala/frames.js";
import { isStore, pitOf, start } from "../mangala/rules.js";
import { announce } from "../site/announce.js";
import { pause } from "../site/delays.js";
import { element, find, onPress, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { playSound } from "../site/sound.js";
import { setSubject } from "../site/title.js";
import { completeLesson } from "./progress.js";
import { explain, fulfils } from "./verdict.js";

/**
 * @typedef {import("../mangala/frames.js").Frame} Frame
 * @typedef {object} Lesson
 * @property {string} slug
 * @property {"rules" | "strategy"} stage
 * @property {string} label Its place in its stage.
 * @property {string} title
 * @property {string} text
 * @property {import("./verdict.js").Step[]} steps
 */

const BEFORE_OPPONENT_MS = 1400;
const BEFORE_REPLY_MS = 700;
const BEFORE_SETTING_BACK_MS = 6000;

export class LessonPlayer {
  #lessons;
  #names = [gettext("You"), gettext("Your opponent")];
  #board;
  #index = 0;
  #stepIndex = 0;
  /** The position in which the learner chooses. */
  #frame = firstFrame(start(0));
  /** Where their right move led. */
  #solved = this.#frame;
  /** Aborted when the learner goes to another step or lesson. */
  #visit = new AbortController();
  /** Aborted when they are done looking at a wrong move. */
  #looking = new AbortController();

  /** @param {Lesson[]} lessons */
  constructor(lessons) {
    this.#lessons = lessons;
    this.#board = new Board(find("#board"), {
      frame: this.#frame,
      seat: 0,
      names: this.#names,
      onPlay: (pit) => this.#try(pit),
      onRefuse: (why) => {
        if (why === "waiting") this.#looking.abort();
        else if (this.#board.canMove) this.#say("wrong", boardRefusalText(why), this.#step.task);
      },
    });
    onPress(find("#try-again"), () =>
      this.#board.canMove ? this.#askAgain() : this.#looking.abort(),
    );
    onPress(find("#next-step"), () => this.#begin(this.#stepIndex + 1));
  }

  get #lesson() {
    return this.#lessons[this.#index];
  }

  get #step() {
    return this.#lesson.steps[this.#stepIndex];
  }

  /** @param {number} index */
  open(index) {
    this.#index = index;
    const { stage, label } = this.#lesson;
    setText(find("#lesson-number"), label);
    setText(find("#lesson-title"), this.#lesson.title);
    setSubject(this.#lesson.title);
    setText(find("#lesson-text"), this.#lesson.text);
    find("#next-lesson").setAttribute("href", `#${this.#lessons[index + 1]?.slug ?? "done"}`);
    find("#all-lessons").setAttribute("href", stage === "rules" ? "#all" : `#${stage}`);
    find("#next-stage").setAttribute("href", `#${find(`#${stage} + .stage`).id}`);
    find("#lesson-title").focus();
    this.#begin(0);
  }

  close() {
    setSubject(null);
    this.#visit.abort();
    this.#board.skip();
    this.#board.setState({ playing: false, canMove: false });
  }

  /** @param {number} stepIndex */
  async #begin(stepIndex) {
    this.#visit.abort();
    this.#visit = new AbortController();
    const left = this.#visit.signal;
    this.#stepIndex = stepIndex;
    const { position, opponent_pit: scripted, task, target } = this.#step;
    // A step that carries on from the last one keeps its stones where they are.
    const carriesOn = stepIndex > 0 && `${position.board}` === `${this.#solved.position.board}`;
    this.#frame = carriesOn ? this.#solved : firstFrame(position);
    this.#drawProgress(stepIndex);
    this.#await(false);
    this.#board.show(this.#frame);
    this.#offer(null);

    if (scripted !== null) {
      this.#say(
        "task",
        carriesOn
          ? gettext("Your opponent answers. Watch!")
          : gettext("Your opponent moves first. Watch!"),
      );
      await pause(BEFORE_OPPONENT_MS, left);
      if (left.aborted) return;
      this.#frame = nextFrame(this.#frame, scripted);
      announce(narrateMove(this.#frame, 0, this.#names));
      await this.#board.play(this.#frame);
      if (left.aborted) return;
    }
    this.#say("task", task);
    if (target !== null && !isStore(target)) {
      announce(
        gettext("Pit %(pit)s: %(hint)s", { pit: pitOf(target), hint: gettext("Last stone") }),
      );
    }
    this.#await(true);
  }

  /** @param {number} pit */
  async #try(pit) {
    const left = this.#visit.signal;
    const step = this.#step;
    const after = nextFrame(this.#frame, pit);
    this.#offer(null);
    this.#await(false);
    await this.#board.play(after);
    if (left.aborted) return;
    if (fulfils(step, after)) return this.#succeed(after);

    const answer = step.wrong?.[pit];
    this.#say("wrong", explain(step, after), answer?.cost);
    this.#offer("try-again");
    this.#looking = new AbortController();
    await this.#refute(after, answer?.reply ?? [], left);
    await pause(BEFORE_SETTING_BACK_MS, this.#looking.signal);
    if (left.aborted) return;
    this.#board.show(this.#frame);
    this.#await(true);
    announce(gettext("The stones are back."));
    // Otherwise they may still be reading.
    if (this.#looking.signal.aborted) this.#askAgain();
  }

  /**
   * Plays the opponent's answer to a wrong move, for as long as the learner is looking.
   * @param {Frame} after
   * @param {number[]} pits
   * @param {AbortSignal} left
   */
  async #refute(after, pits, left) {
    const looking = this.#looking.signal;
    let frame = after;
    for (const pit of pits) {
      await pause(BEFORE_REPLY_MS, looking);
      if (left.aborted || looking.aborted) return;
      frame = nextFrame(frame, pit);
      announce(narrateMove(frame, 0, this.#names));
      await this.#board.play(frame);
    }
  }

  #askAgain() {
    this.#offer(null);
    this.#say("task", this.#step.task, this.#step.tip);
  }

  /** @param {Frame} after */
  #succeed(after) {
    this.#solved = after;
    const finished = this.#stepIndex === this.#lesson.steps.length - 1;
    if (finished) completeLesson(this.#lesson.slug);
    playSound(finished ? "win" : "attention");
    this.#drawProgress(this.#stepIndex + 1);
    this.#say("right", this.#step.praise, this.#step.proof);
    const { stage } = this.#lesson;
    if (!finished) this.#offer("next-step");
    else if (this.#lessons[this.#index + 1]?.stage === stage) this.#offer("next-lesson");
    else this.#offer(stage === "rules" ? "practice" : "next-stage");
  }

  /** @param {boolean} learner Whether the board waits for the learner's move. */
  #await(learner) {
    const { target } = this.#step;
    const label =
      target !== null && isStore(target) ? gettext("Your store") : gettext("Last stone");
    this.#board.setTags(new Map(target === null ? [] : [[target, label]]));
    this.#board.setState({ playing: true, canMove: learner });
  }

  /** @param {string | null} id The one way onward that is shown. */
  #offer(id) {
    if (!id && find("#coach").contains(document.activeElement)) this.#board.focus();
    for (const way of ["try-again", "next-step", "next-lesson", "next-stage", "practice"]) {
      find(`#${way}`).hidden = way !== id;
    }
    if (id) find(`#${id}`).focus();
  }

  /** @param {number} done */
  #drawProgress(done) {
    const { length } = this.#lesson.steps;
    const marks = this.#lesson.steps.map((_, index) =>
      element("i", { class: index < done ? "done" : "" }),
    );
    const progress = find("#lesson-progress");
    const values = { number: this.#stepIndex + 1, total: length };
    progress.setAttribute("aria-label", gettext("Step %(number)s of %(total)s", values));
    progress.replaceChildren(...marks);
  }

  /** @type {(tone: "task" | "right" | "wrong", text: string, more?: string) => void} */
  #say(tone, text, more = "") {
    find("#coach").dataset.tone = tone;
    find("#coach p").replaceChildren(element("strong", {}, text), " ", more);
    announce(`${text} ${more}`);
  }
}
