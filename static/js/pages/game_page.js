/** What every game's page runs. */

import { mountOnward } from "../game/onward.js";
import { GamePage } from "../game/page.js";
import { mountMesh } from "../mesh/game.js";
import { mountSeries } from "../series/series.js";
import { prepareSound } from "../site/sound.js";
import { mountRulesPanel } from "../tutorial/panel.js";
import { startPage } from "./start.js";

/**
 * @param {import("../boards/catalogue.js").Kit} kit
 * @param {(panel: HTMLElement) => void} [illustrateRules]
 */
export function startGamePage(kit, illustrateRules) {
  const page = new GamePage(startPage(), kit);
  if (page.game.playing) prepareSound();
  const series = mountSeries(page);
  if (page.game.state.arranged) {
    import("./arranged_game.js").then(({ mountEvent }) => mountEvent(page, series));
  }
  if (page.game.state.rated) {
    import("./rated_game.js").then(({ mountRatings }) => mountRatings(page));
  }
  mountOnward(page);
  mountMesh(page);
  mountRulesPanel(page, illustrateRules);
  return page;
}
