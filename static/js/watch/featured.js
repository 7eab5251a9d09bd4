/** The game that Watch shows at full size: a live one as it is played, or a finished one replayed. */

import { outcomeTitle } from "../game/outcome.js";
import { Playback } from "../game/playback.js";
import { animate } from "../mangala/animation.js";
import { mountPicture } from "../mangala/board.js";
import { framesOf } from "../mangala/frames.js";
import { formatClock, remainingMs } from "../site/clock.js";
import { find, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { nameOf } from "../site/names.js";
import { gameUrl } from "../site/shell.js";
import { EXAMPLE, toFeature } from "./choice.js";

/** @typedef {import("../game/listing.js").Summary} Summary */

const TICK_MS = 200;
const BETWEEN_MOVES_MS = 700;
const BETWEEN_GAMES_MS = 5000;

export class Featured {
  #card = find("#featured");
  #connection;
  #onChange;
  /** @type {import("../game/listing.js").Listing} */
  #listing;
  /** @type {Summary} */
  game = EXAMPLE;
  /** @type {import("../game/state.js").GameState | null} A live game's, once the socket has it. */
  #state = null;
  #replaying = true;
  #paused = matchMedia("(prefers-reduced-motion: reduce)").matches;
  #busyAtMs = 0;
  /** @type {Playback} */
  #playback;

  /**
   * @param {import("../site/connection.js").Connection} connection
   * @param {import("../game/listing.js").Listing} listing
   * @param {() => void} onChange Called when another game takes its place.
   */
  constructor(connection, listing, onChange) {
    this.#connection = connection;
    this.#listing = listing;
    this.#onChange = onChange;
    this.#playback = this.#begin(toFeature(listing, null));
    connection.on("connected", () => this.#watch());
    connection.on("game", (state) => this.#follow(state));
    find("#pause").addEventListener("click", () => {
      this.#paused = !this.#paused;
      if (!this.#paused && this.#ended) this.#playback = this.#begin(this.game);
      this.#draw();
    });
    setInterval(() => this.#tick(), TICK_MS);
    this.#draw();
  }

  /** @param {import("../game/listing.js").Listing} listing */
  update(listing) {
    this.#listing = listing;
    const { live, finished, notable } = listing;
    const listed = [...live, ...finished, ...notable].find(({ id }) => id === this.game.id);
    if (listed) this.game = listed;
    const gone = !listed && this.game !== EXAMPLE;
    const outshone = live.length > 0 || (this.game === EXAMPLE && notable.length > 0);
    if (this.#replaying ? gone || outshone : gone && !this.#state?.outcome) this.#next();
  }

  get #outcome() {
    return this.#state?.outcome ?? this.game.outcome;
  }

  get #ended() {
    const { moves } = this.#state ?? this.game;
    return this.#outcome !== null && this.#playback.settled && this.#playback.ply >= moves.length;
  }

  #next() {
    this.#playback = this.#begin(toFeature(this.#listing, this.game.id));
    this.#draw();
    this.#onChange();
  }

  /** @param {Summary} game */
  #begin(game) {
    this.game = game;
    this.#state = null;
    this.#replaying = game.outcome !== null;
    this.#busyAtMs = performance.now();
    const moves = this.#replaying && !this.#paused ? [] : game.moves;
    const frames = framesOf(game.starter, moves);
    const view = mountPicture(find(".board-frame", this.#card), frames[0]);
    const never = new AbortController().signal;
    this.#watch();
    return new Playback(
      {
        show: (frame) => view.draw(frame),
        // Nobody asked for this game, so it makes no sound.
        play: (frame) => animate(view, frame, never, () => {}).then(() => view.draw(frame)),
      },
      moves,
      frames,
    );
  }

  /** A replayed game too, since that ends being a spectator of the one before. */
  #watch() {
    if (this.game !== EXAMPLE) this.#connection.send("watch", { game: this.game.id });
  }

  /** @param {import("../game/state.js").GameState} state */
  #follow(state) {
    if (this.#replaying || state.id !== this.game.id) return;
    this.#state = state;
    this.#playback.setFrames(state.moves, framesOf(state.starter, state.moves));
  }

  #tick() {
    const { settled, ply } = this.#playback;
    const resting = settled && (this.#replaying ? !this.#paused : this.#ended);
    if (!resting || document.hidden) this.#busyAtMs = performance.now();
    const restedMs = performance.now() - this.#busyAtMs;
    if (this.#ended) {
      if (restedMs > BETWEEN_GAMES_MS) this.#next();
    } else if (restedMs > BETWEEN_MOVES_MS) {
      const moves = this.game.moves.slice(0, ply + 1);
      this.#playback.setFrames(moves, framesOf(this.game.starter, moves));
    }
    this.#draw();
  }

  #draw() {
    const { game } = this;
    const example = game === EXAMPLE;
    const names = example ? [gettext("Blue"), gettext("Red")] : game.players.map(nameOf);
    const { frame, ply, animating } = this.#playback;
    const turn = animating ? this.#playback.moverOf(ply) : frame.position.side;
    for (const seat of [0, 1]) {
      const bar = find(`.seat-${seat}.seat`, this.#card);
      bar.classList.toggle("to-move", !this.#ended && turn === seat);
      setText(find(".seat-name", bar), names[seat]);
      const clock = find(".clock", bar);
      clock.hidden = !this.#state?.clock;
      if (this.#state) {
        setText(clock, formatClock(remainingMs(this.#state, seat, this.#connection.now())));
      }
    }
    const status = find(".status", this.#card);
    const replay = example ? gettext("An example game") : gettext("Replay");
    const outcome = this.#ended && this.#outcome;
    status.classList.toggle("live", !this.#replaying && !outcome);
    setText(status, this.#replaying ? replay : gettext("Live"));
    status.hidden = !this.#replaying && Boolean(outcome);
    setText(find(".verdict", this.#card), outcome ? outcomeTitle(outcome, null, names) : "");
    const link = find("#open-featured");
    link.hidden = example;
    link.setAttribute("href", gameUrl(game.id));
    const pause = find("#pause");
    pause.hidden = !this.#replaying;
    find(".when-paused", pause).hidden = !this.#paused;
    find(".when-playing", pause).hidden = this.#paused;
  }
}
