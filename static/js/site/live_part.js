/** A part of a page that the server draws, and that is asked for again when there is news. */

import { announce } from "./announce.js";
import { pause } from "./delays.js";
import { isSubmitting } from "./forms.js";
import { morph } from "./morph.js";

const RETRY_MS = 3000;
const LOST_MS = 30_000;

/** Fires "change" after each redraw. */
export class LivePart extends EventTarget {
  /** @type {() => string} */
  address = () => location.href;
  /** One of a roomful, whose timed redraws the server may keep waiting. */
  patient = false;
  #tookMs = 0;
  #timer = 0;
  #dueMs = Infinity;
  #asked = 0;
  /** @type {Promise<unknown>} */
  #arriving = Promise.resolve();

  /** @param {HTMLElement} element */
  constructor(element) {
    super();
    this.element = element;
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh());
    addEventListener("pageshow", ({ persisted }) => persisted && this.refresh());
  }

  /** @param {number} wantedMs Unless a refresh is due sooner. */
  refreshIn(wantedMs) {
    // A server that is slow to answer must not be asked all the more.
    const ms = Math.max(wantedMs, Math.min(2 * this.#tookMs, RETRY_MS));
    if (document.hidden || performance.now() + ms >= this.#dueMs) return;
    this.#dueMs = performance.now() + ms;
    clearTimeout(this.#timer);
    const timer = setTimeout(async () => {
      await this.#arriving;
      if (timer === this.#timer) this.refresh(this.patient);
    }, ms);
    this.#timer = timer;
  }

  /** @returns {Promise<true | void>} True if it drew. One that fails or is overtaken does not. */
  async refresh(patient = false) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#dueMs = Infinity;
    if (this.element.hasAttribute("data-still")) return;
    const asked = ++this.#asked;
    const options = { headers: { "Mangala-Part": patient ? "patient" : "live" } };
    const askedMs = performance.now();
    const arriving = fetch(this.address(), options).catch(() => null);
    this.#arriving = Promise.race([arriving, pause(LOST_MS)]);
    const response = await arriving;
    this.#tookMs = performance.now() - askedMs;
    const html = await response?.text().catch(() => null);
    if (asked !== this.#asked) return;
    if (!response || !html || response.status >= 500) return this.refreshIn(RETRY_MS);
    const fresh = new DOMParser()
      .parseFromString(html, "text/html")
      .getElementById(this.element.id);
    // It is gone, or no longer this visitor's to see. The whole page says which, unless a form that
    // is on its way, such as signing out, was the cause and leads elsewhere.
    if (!fresh)
      return isSubmitting() ? this.refreshIn(RETRY_MS) : location.assign(location.pathname);
    const told = this.#headline;
    morph(this.element, fresh);
    if (this.#headline && this.#headline !== told) announce(this.#headline);
    this.dispatchEvent(new Event("change"));
    return true;
  }

  get #headline() {
    return this.element.querySelector("[data-told]")?.textContent?.trim();
  }
}
