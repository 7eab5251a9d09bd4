/** The game as the server reports it, plus the one move that may be on its way there. */

import { reloadIfStillStale } from "../site/identity.js";
import { nameOf } from "../site/names.js";
import { keepUnsent, UNDELIVERED, unsentMove } from "./unsent.js";

/**
 * @typedef {{ending: string, winner: number | null, reason: string, at: number, annulled: boolean, note: string}} Outcome
 * @typedef {object} Clock
 * @property {number} initial_ms
 * @property {number[]} extra_ms
 * @property {boolean} gifts
 * @property {number[]} remaining_ms
 * @property {number | null} starts_at
 * @property {number[]} after_moves_ms
 * @typedef {object} GameState
 * @property {string} id
 * @property {number} version
 * @property {string} rules
 * @property {boolean} at_leisure
 * @property {boolean} arranged
 * @property {boolean} paused
 * @property {boolean} rated
 * @property {number} sets
 * @property {number} set
 * @property {"waiting" | "active" | "finished"} status
 * @property {Array<{player: import("../site/names.js").Player, offline: boolean}>} seats
 * @property {{seat: number, confirmed: boolean} | null} [sharing]
 * @property {number} starter
 * @property {number[] | null} set_up
 * @property {string[]} moves
 * @property {any} position
 * @property {any[]} effects
 * @property {string[]} legal
 * @property {string | null} claim
 * @property {number[] | null} score
 * @property {number | null} turn
 * @property {Clock | null} clock
 * @property {{kind: string, at: number} | null} deadline
 * @property {{seat: number, open: boolean} | null} draw_offer
 * @property {{counts: number[], asked_by: number | null, open: boolean} | null} take_back
 * @property {Outcome | null} outcome
 * @typedef {import("./unsent.js").Unsent} Unsent
 */

const LOADING_GRACE_MS = 2500;

/** Fires "change" whenever its fields do, and "refused" with a code. */
export class LiveGame extends EventTarget {
  /** @type {Unsent | null} */
  unsent = null;
  /** Whether `state` has been confirmed over the present connection. */
  fresh = false;
  /** Whether to say so when it hasn't. A page that has only just loaded gets a moment first. */
  #suspect = false;
  #watching = false;
  #aliases;
  #undelivered = false;
  /** @type {number | null | undefined} */
  #playerId;
  spectators = 0;
  /** Both players sit at this device, and neither is "you". */
  bothSides = false;
  /** The viewer was banned while this page had their game going on. */
  banned = false;

  /**
   * @param {import("../site/connection.js").Connection} connection
   * @param {GameState} state
   * @param {number | null} seat
   * @param {Array<string | null> | null} [aliases] What a tournament or a class calls its players.
   */
  constructor(connection, state, seat, aliases = null) {
    super();
    this.connection = connection;
    /** @type {GameState} */
    this.state = state;
    /** @type {number | null} */
    this.seat = seat;
    this.#aliases = aliases;
    this.names = state.seats.map(({ player }, seat) => aliases?.[seat] || nameOf(player));
    const kept = unsentMove(state.id);
    if (kept && this.#fits(kept)) this.unsent = kept;
    // The move is kept, but only an open page can send it, and the clock doesn't wait.
    addEventListener("beforeunload", (event) => {
      if (this.delivery === "failed" && this.state.clock) event.preventDefault();
    });

    // A clock runs from the moment that the server is back.
    connection.patienceMs = 1000;
    const doubt = () => {
      this.#suspect = true;
      this.#changed();
    };
    setTimeout(doubt, LOADING_GRACE_MS);
    connection.whenConnected(() => this.#watch());
    connection.on("disconnected", () => {
      this.fresh = false;
      doubt();
    });
    connection.on("game", (news) => this.#apply(news));
    const wasOn = !state.outcome;
    connection.on("me", ({ player, ban }) => {
      this.#playerId = player?.id ?? null;
      if (ban && wasOn) {
        this.banned = true;
        this.#changed();
      }
      this.#checkSeat();
    });
    connection.on("ping", ({ versions }) => {
      if (!this.fresh || versions.game > this.state.version) this.#watch();
      // An outage of the database leaves the socket open, and the clock runs again once it is over.
      else if (this.#undelivered && this.state.clock) this.#sendUnsent();
    });
    connection.on("spectators", ({ count }) => {
      this.spectators = count;
      this.#changed();
    });
  }

  /** The time that the state's moments are measured in. */
  now() {
    return this.connection.now();
  }

  get reconnecting() {
    return !this.fresh && this.#suspect;
  }

  /** Whether the viewer is no mere spectator. */
  get seated() {
    return this.seat !== null;
  }

  /** Whether the viewer has a seat in a game that is still on. */
  get playing() {
    return this.seat !== null && this.state.status === "active";
  }

  get againstBot() {
    return this.state.seats.some(({ player }) => player.kind === "bot");
  }

  get atLeisure() {
    return this.state.at_leisure;
  }

  get takeBacks() {
    const [south, north] = this.state.take_back?.counts ?? [0, 0];
    return south + north;
  }

  /** How the viewer's last move has fared. */
  get delivery() {
    if (!this.unsent) return "sent";
    return this.#undelivered || this.reconnecting ? "failed" : "sending";
  }

  get moves() {
    return this.unsent ? [...this.state.moves, this.unsent.move] : this.state.moves;
  }

  /** @param {string} move */
  play(move) {
    this.#setUnsent({ ply: this.state.moves.length, move, take_backs: this.takeBacks });
    this.#changed();
    if (this.fresh) this.#sendUnsent();
  }

  sendAgain() {
    if (this.fresh) this.#sendUnsent();
    else this.dispatchEvent(new CustomEvent("refused", { detail: "disconnected" }));
  }

  /**
   * @param {string} command
   * @param {Record<string, unknown>} [fields]
   */
  async act(command, fields = {}) {
    const refusal = await this.connection.send(command, { game: this.state.id, ...fields });
    if (refusal) this.dispatchEvent(new CustomEvent("refused", { detail: refusal }));
    return refusal === null;
  }

  /** Signing in or out, here or in another tab, can give the viewer a seat or take it away. */
  #checkSeat() {
    const isStale = () => {
      const seat = this.state.seats.findIndex(({ player }) => player.id === this.#playerId);
      return this.fresh && this.#playerId !== undefined && seat !== (this.seat ?? -1);
    };
    reloadIfStillStale(isStale, () => {
      // Signed out in the middle of a game, as by a new password: the way back is to sign in.
      if ("pupil" in document.body.dataset && this.#playerId === null) return;
      if (this.playing && this.#playerId === null)
        location.replace(`/sign-in/?next=${location.pathname}`);
      else location.reload();
    });
  }

  async #watch() {
    if (this.#watching) return;
    this.#watching = true;
    await this.connection.send("watch", { game: this.state.id });
    this.#watching = false;
  }

  /** @param {GameState} state */
  #apply(state) {
    const returning = !this.fresh;
    // On a new connection the server is right even if it is behind, as after a restored backup.
    if (!returning && state.version <= this.state.version) return;
    // A pupil who is deleted has not "left", and their page is about to say what happened.
    const gone = this.seat !== null && state.seats[this.seat].player.kind === "deleted";
    if (gone && "pupil" in document.body.dataset) return;
    this.state = state;
    this.fresh = true;
    // In place, since the board holds this array too.
    for (const [seat, { player }] of state.seats.entries())
      this.names[seat] = this.#aliases?.[seat] || nameOf(player);
    this.#checkSeat();
    // Only now is a kept move judged: the page may have come from the browser's cache.
    const pending = this.unsent ?? (returning && this.seat !== null && unsentMove(state.id));
    if (pending) this.#settle(pending);
    // The ply makes it safe to send a move again.
    if (returning || this.#undelivered) this.#sendUnsent();
    this.#changed();
  }

  /**
   * @param {Unsent} pending
   * @returns {boolean}
   */
  #fits({ ply, move, take_backs: takeBacks = 0 }) {
    const { moves, turn, legal } = this.state;
    const sameBoard = ply === moves.length && takeBacks === this.takeBacks;
    return this.playing && turn === this.seat && sameBoard && legal.includes(move);
  }

  /**
   * Keeps a move that can still be played, and tells of one that never will be.
   * @param {Unsent} pending
   */
  #settle(pending) {
    if (this.#fits(pending)) {
      this.unsent = pending;
      return;
    }
    this.#setUnsent(null);
    if (this.state.moves[pending.ply] === pending.move) return;
    const detail = this.playing ? "stale_move" : "ended_first";
    this.dispatchEvent(new CustomEvent("refused", { detail }));
  }

  async #sendUnsent() {
    const sent = this.unsent;
    if (!sent) return;
    this.#undelivered = false;
    this.#changed();
    const refusal = await this.connection.send("move", { game: this.state.id, ...sent });
    if (refusal === null || refusal === "repeated_move") return;
    if (UNDELIVERED.includes(refusal)) this.#undelivered = this.unsent === sent;
    else if (this.unsent === sent) {
      this.#setUnsent(null);
      this.dispatchEvent(new CustomEvent("refused", { detail: refusal }));
    }
    this.#changed();
  }

  /** @param {Unsent | null} unsent */
  #setUnsent(unsent) {
    this.unsent = unsent;
    this.#undelivered = false;
    keepUnsent(this.state.id, unsent);
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
