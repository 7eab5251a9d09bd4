/** Asks the bot's worker for moves. */

import { choosePit } from "./choice.js";

export class Thinker {
  // Started at once, while the files of this page's release are sure to be there.
  #worker = new Worker(new URL("../../worker/bot.js", import.meta.url), { type: "module" });
  #failed = new Promise((resolve) => this.#worker.addEventListener("error", resolve));

  /**
   * Without module workers, as in Firefox before 114, the page does the thinking.
   * @param {import("./choice.js").Question} question
   * @returns {Promise<number>}
   */
  async ask(question) {
    const { port1, port2 } = new MessageChannel();
    const answer = new Promise((resolve) => {
      port1.onmessage = ({ data }) => resolve(data);
    });
    this.#worker.postMessage(question, [port2]);
    const pit = await Promise.race([answer, this.#failed]);
    port1.close();
    return typeof pit === "number" ? pit : choosePit(question);
  }
}
