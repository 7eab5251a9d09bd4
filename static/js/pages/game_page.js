/** What every game's page runs. */

import { mountControls } from "../game/controls.js";
import { mountFavours } from "../game/favours.js";
import { mountOnward } from "../game/onward.js";
import { GamePage } from "../game/page.js";
import { LiveGame } from "../game/state.js";
import { mountSeries } from "../series/series.js";
import { pageData } from "../site/dom.js";
import { prepareSound } from "../site/sound.js";
import { mountRulesPanel } from "../tutorial/panel.js";
import { startPage } from "./start.js";

/**
 * @param {import("../boards/catalogue.js").Kit} kit
 * @param {(panel: HTMLElement) => void} [illustrateRules]
 * @param {(game: LiveGame) => import("../game/page.js").LiveGame} [source] Stands between the
 *   page and the server's game.
 */
export function startGamePage(kit, illustrateRules, source = (game) => game) {
  const connection = startPage();
  const { state, seat, now, names, why_bot_waits: reason } = pageData("game-data");
  connection.learnTime(now);
  const page = new GamePage(source(new LiveGame(connection, state, seat, names)), kit);
  if (reason !== null) {
    import("./waiting_bot.js").then(({ mountBotsWait }) => mountBotsWait(page, reason));
  }
  mountFavours(page);
  mountControls(page);
  if (page.game.playing) prepareSound();
  const series = mountSeries(page);
  if (page.game.state.arranged) {
    import("./arranged_game.js").then(({ mountEvent }) => mountEvent(page, series));
  }
  if (page.game.state.rated) {
    import("./rated_game.js").then(({ mountRatings }) => mountRatings(page));
  }
  mountOnward(page);
  if (page.game.state.seats.some(({ player }) => player.kind === "mesh")) {
    import("./mesh_game.js").then(({ mountMesh }) => mountMesh(page));
  }
  mountRulesPanel(page, illustrateRules);
  return page;
}
