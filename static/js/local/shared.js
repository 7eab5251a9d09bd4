/**
 * The server's game, for two players at one device. Their moves wait in a queue until the server
 * has them, so with Mangala's rules at hand they can play on while the connection is lost.
 */

import { UNDELIVERED } from "../game/unsent.js";
import { remainingMs } from "../site/clock.js";
import { allQueues, CAN_WAIT, keepQueue } from "./queues.js";
import { MANGALA, mangalaSteps, storesOf } from "./referee.js";

/** @typedef {import("./queues.js").Queue} Queue */

const RETRY_MS = 1000;

export class SharedGame extends EventTarget {
  /** @type {number | null} Neither player is "you". */
  seat = null;
  seated = true;
  bothSides = true;
  againstBot = false;
  atLeisure = false;
  takeBacks = 0;
  #live;
  /** @type {Queue} */
  #queue;
  /** The ply of the move that was last sent, until it has failed. */
  #sentPly = -1;
  #failed = false;
  /** @type {number | null} Since when the clocks on show have stood still. */
  #stillSinceMs = null;

  /** @param {import("../game/state.js").LiveGame} live Seen from the seat of the device's owner. */
  constructor(live) {
    super();
    this.#live = live;
    this.connection = live.connection;
    this.names = live.names;
    this.state = live.state;
    const { ply = 0, moves = [] } = allQueues()[live.state.id] ?? {};
    this.#queue = { ply, moves: Array.isArray(moves) ? moves : [] };
    this.#update();
    live.addEventListener("change", () => this.#update());
    live.addEventListener("refused", (event) =>
      this.#refuse(/** @type {CustomEvent} */ (event).detail),
    );
    setInterval(() => this.#send(), RETRY_MS);
    // They are kept, but the device may not open the site again.
    addEventListener("beforeunload", (event) => {
      if (this.waiting > 0 && this.cutOff) event.preventDefault();
    });
  }

  get ownSeat() {
    return this.#live.seat ?? 0;
  }

  /** How many moves the server has yet to confirm. */
  get waiting() {
    return this.#queue.moves.length;
  }

  get cutOff() {
    return this.#live.reconnecting || this.#failed;
  }

  get playsOn() {
    return this.#live.state.rules === MANGALA;
  }

  get reconnecting() {
    return this.#live.reconnecting && !(this.playsOn && this.playing);
  }

  get fresh() {
    return this.#live.fresh;
  }

  get banned() {
    return this.#live.banned;
  }

  get spectators() {
    return this.#live.spectators;
  }

  get playing() {
    return this.#live.playing;
  }

  get moves() {
    return this.state.moves;
  }

  /** A board without rules shows its one move as on its way, and takes no other. */
  get unsent() {
    const { ply, moves } = this.#queue;
    return this.playsOn || moves.length === 0 ? null : { ply, move: moves[0] };
  }

  /** @returns {"sent" | "sending" | "failed"} */
  get delivery() {
    if (!this.unsent) return "sent";
    return this.cutOff ? "failed" : "sending";
  }

  now() {
    return this.#live.now();
  }

  /** @param {string} move */
  play(move) {
    const { ply, moves } = this.#queue;
    this.#keep({
      ply: moves.length ? ply : this.#live.state.moves.length,
      moves: [...moves, move],
    });
    this.#update();
  }

  sendAgain() {
    if (this.fresh) this.#send();
    else this.#refuse("disconnected");
  }

  /**
   * @param {string} command "resign" names its `seat`.
   * @param {Record<string, unknown>} [fields]
   */
  async act(command, fields = {}) {
    // It would be judged on a board that the players have left behind.
    if (this.waiting > 0) {
      this.#refuse("disconnected");
      return false;
    }
    if (command === "resign") return this.actFor(Number(fields.seat), command);
    if (command !== "agree_draw") return this.#live.act(command, fields);
    // Two offers that cross are an agreement. Whoever was refused last can't offer first.
    const offer = this.state.draw_offer;
    const first = offer && !offer.open ? 1 - offer.seat : (offer?.seat ?? 0);
    const offered = offer?.open || (await this.actFor(first, "offer_draw"));
    return offered && this.actFor(1 - first, "offer_draw");
  }

  /** @type {(seat: number, command: string) => Promise<boolean>} */
  actFor(seat, command) {
    return this.#live.act(command, { for_opponent: seat !== this.ownSeat });
  }

  #update() {
    this.#settle();
    const still = this.waiting > 0 || this.#live.reconnecting;
    this.#stillSinceMs = still ? (this.#stillSinceMs ?? this.now()) : null;
    this.state = { ...this.#live.state, ...this.#ahead(), clock: this.#clock() };
    if (!this.fresh) this.#sentPly = -1;
    this.#send();
    this.dispatchEvent(new Event("change"));
  }

  /** Drops the moves that the server has, and tells of those that it never will. */
  #settle() {
    const { moves: stored, status } = this.#live.state;
    const { ply, moves } = this.#queue;
    const differs = moves.findIndex((move, at) => move !== stored[ply + at]);
    const arrived = differs < 0 ? moves.length : differs;
    if (arrived > 0) this.#keep({ ply: ply + arrived, moves: moves.slice(arrived) });
    if (this.waiting === 0 || (this.#queue.ply === stored.length && status === "active")) return;
    this.#giveUp(status === "active" ? "stale_move" : "ended_first");
  }

  /** The game as the moves in the queue leave it. */
  #ahead() {
    if (!this.playsOn || this.waiting === 0) return {};
    const moves = [...this.#live.state.moves, ...this.#queue.moves];
    try {
      const { position, legal } = mangalaSteps(this.state.starter, moves)[moves.length];
      return { moves, position, legal, turn: position.side, score: storesOf(position.board) };
    } catch {
      this.#giveUp("illegal_move"); // the browser's storage was damaged
      return {};
    }
  }

  #clock() {
    const [{ state }, sinceMs] = [this.#live, this.#stillSinceMs];
    if (!state.clock || sinceMs === null) return state.clock;
    const remaining = [0, 1].map((seat) => remainingMs(state, seat, sinceMs));
    return { ...state.clock, remaining_ms: remaining, starts_at: null };
  }

  /** One at a time: the state that confirms it says whose the next one is. */
  async #send() {
    const { id: game, turn, paused } = this.#live.state;
    const { ply, moves } = this.#queue;
    if (moves.length === 0 || !this.fresh || paused || this.#sentPly === ply) return;
    this.#sentPly = ply;
    const fields = { game, ply, move: moves[0], for_opponent: turn !== this.ownSeat };
    const refusal = await this.connection.send("move", fields);
    if (ply !== this.#queue.ply || refusal === null || refusal === "repeated_move") return;
    if (CAN_WAIT.includes(refusal)) {
      this.#sentPly = -1;
      this.#failed = UNDELIVERED.includes(refusal);
    } else {
      this.#giveUp(refusal);
      this.#update();
    }
  }

  /** @param {string} why */
  #giveUp(why) {
    this.#keep({ ply: 0, moves: [] });
    this.#sentPly = -1;
    // Later, since the page may not be listening yet.
    setTimeout(() => this.#refuse(why));
  }

  /** @param {Queue} queue */
  #keep(queue) {
    if (queue.ply !== this.#queue.ply) this.#failed = false;
    this.#queue = queue;
    keepQueue(this.state.id, queue);
  }

  /** @param {string} code */
  #refuse(code) {
    this.dispatchEvent(new CustomEvent("refused", { detail: code }));
  }
}
