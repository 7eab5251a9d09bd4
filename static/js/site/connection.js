/** The tab's one socket. It reconnects by itself; docs/protocol.md describes the messages. */

import { abortAfter } from "./delays.js";

const ANSWER_WITHIN_MS = 4000;
const FIRST_PING_WITHIN_MS = 8000;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, Array<(message: any) => void>>} */
  #listeners = new Map();
  /** @type {Map<number, (refusal: string | null) => void>} */
  #waiting = new Map();
  /** @type {number[]} */
  #offsetsMs = [];
  #nextRef = 1;
  #failures = 0;
  #timer = 0;
  #silenceMs = FIRST_PING_WITHIN_MS;
  #stopped = false;
  connected = false;
  /** The longest wait between attempts to reconnect. */
  patienceMs = 5000;

  constructor() {
    addEventListener("pagehide", () => {
      this.#stopped = true;
      this.#drop();
    });
    addEventListener("pageshow", (event) => {
      this.#stopped = false;
      if (event.persisted) this.#open();
    });
    addEventListener("offline", () => this.#check());
    addEventListener("online", () => this.#check());
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
    this.#open();
  }

  /**
   * @param {string} type A message's type, or "connected" or "disconnected".
   * @param {(message: any) => void} listener
   */
  on(type, listener) {
    this.#listeners.set(type, [...(this.#listeners.get(type) ?? []), listener]);
  }

  /**
   * Runs now if connected, and after every reconnection.
   * @param {() => void} listener
   */
  whenConnected(listener) {
    this.on("connected", listener);
    if (this.connected) listener();
  }

  /**
   * @param {string} type
   * @param {Record<string, unknown>} [fields]
   * @returns {Promise<string | null>} The refusal's code, or null when done. "disconnected" was
   *   never sent, and "no_answer" may have arrived.
   */
  send(type, fields = {}) {
    if (!this.connected) return Promise.resolve("disconnected");
    const ref = this.#nextRef++;
    this.#socket?.send(JSON.stringify({ type, ref, ...fields }));
    setTimeout(() => this.#waiting.has(ref) && this.#drop(), ANSWER_WITHIN_MS);
    return new Promise((resolve) => this.#waiting.set(ref, resolve));
  }

  /** Resolves once the first attempt to connect is over, for a press that came before it. */
  settled() {
    if (this.connected || this.lost) return Promise.resolve();
    return new Promise((resolve) => {
      for (const type of ["connected", "disconnected"]) this.on(type, resolve);
    });
  }

  /** Whether it has tried and failed, as against not having connected yet. */
  get lost() {
    return !this.connected && this.#failures > 0;
  }

  /**
   * The server's time, in milliseconds since 1970. It ignores the device's, which can be set. The
   * page's own timer may stand still in a sleep, and the next heartbeat makes up for that.
   */
  now() {
    // The largest offset comes from the message that travelled fastest.
    const offsetMs = this.#offsetsMs.length ? Math.max(...this.#offsetsMs) : performance.timeOrigin;
    return performance.now() + offsetMs;
  }

  /** @param {number} serverNowMs */
  learnTime(serverNowMs) {
    this.#offsetsMs = [...this.#offsetsMs.slice(-2), serverNowMs - performance.now()];
  }

  /** A socket knows its player from when it opened. */
  reopen() {
    this.#drop();
  }

  /** A socket can look open long after a sleep or a change of network has killed it. */
  #check() {
    if (this.connected) this.send("pong");
    else if (!this.#socket) this.#retry(0);
  }

  #open() {
    if (this.#socket || this.#stopped) return;
    const origin = location.origin.replace(/^http/, "ws");
    const socket = new WebSocket(`${origin}/api/v1/socket/?rests=1`);
    this.#silenceMs = FIRST_PING_WITHIN_MS;
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#drop();
    this.#socket = socket;
    this.#expectNews();
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "ping") {
      this.#silenceMs = message.next_ms * 2 + 1500;
      this.learnTime(message.now);
      this.#socket?.send('{"type":"pong"}');
    }
    this.#expectNews();
    if (!this.connected) {
      this.connected = true;
      this.#failures = 0;
      this.#emit("connected", message);
    }
    this.#waiting.get(message.ref)?.(message.type === "refused" ? message.code : null);
    this.#waiting.delete(message.ref);
    this.#emit(message.type, message);
  }

  #expectNews() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#drop(), this.#silenceMs);
  }

  #drop() {
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.connected = false;
    for (const resolve of this.#waiting.values()) resolve("no_answer");
    this.#waiting.clear();
    clearTimeout(this.#timer);
    this.#emit("disconnected", {});
    if (!this.#stopped) this.#retry(this.#pauseMs());
  }

  #pauseMs() {
    return Math.min(100 * 2 ** this.#failures++, this.patienceMs) * (0.5 + Math.random() / 2);
  }

  /**
   * Browsers delay a socket by seconds after repeated failures, so a plain request goes first.
   * @param {number} afterMs
   */
  #retry(afterMs) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => {
      const options = { method: "HEAD", signal: abortAfter(ANSWER_WITHIN_MS) };
      const response = await fetch("/healthz?only=database", options).catch(() => null);
      if (response?.ok) this.#open();
      else if (!this.#socket && !this.#stopped) this.#retry(this.#pauseMs());
    }, afterMs);
  }

  /**
   * @param {string} type
   * @param {unknown} message
   */
  #emit(type, message) {
    for (const listener of this.#listeners.get(type) ?? []) listener(message);
  }
}
