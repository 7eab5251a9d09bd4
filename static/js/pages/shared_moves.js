/** Sends the moves that two players left behind in another game than the one on this page. */

import { fate } from "../game/unsent.js";
import { allQueues, CAN_WAIT, keepQueue } from "../local/queues.js";
import { gameUrl, isShown } from "../site/shell.js";
import { showToast } from "../site/toast.js";

/** @typedef {import("../site/connection.js").Connection} Connection */

/** @param {Connection} connection */
export function sendSharedMoves(connection) {
  let sending = false;
  async function sendAll() {
    if (sending) return;
    sending = true;
    for (const game of Object.keys(allQueues())) if (!isShown(game)) await send(connection, game);
    sending = false;
  }
  connection.on("ping", sendAll);
  sendAll();
}

/** @type {(connection: Connection, game: string) => Promise<void>} */
async function send(connection, game) {
  for (let queue = allQueues()[game]; queue?.moves?.length; queue = allQueues()[game]) {
    const { ply, moves } = queue;
    const fields = { game, ply, move: moves[0] };
    let refusal = await connection.send("move", fields);
    if (refusal === "not_your_turn") {
      refusal = await connection.send("move", { ...fields, for_opponent: true });
    }
    if (refusal && CAN_WAIT.includes(refusal)) return;
    // The game's own page, in another tab, may have dealt with it meanwhile.
    const latest = allQueues()[game];
    if (latest?.ply !== ply) continue;
    const failure = refusal === "repeated_move" ? null : refusal;
    const rest = failure ? [] : latest.moves.slice(1);
    keepQueue(game, { ply: ply + 1, moves: rest });
    if (!rest.length) showToast({ text: fate(failure), address: gameUrl(game) });
  }
}
