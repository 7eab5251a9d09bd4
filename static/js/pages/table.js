/** What every game's page runs. */

import { GamePage } from "../game/page.js";
import { mountSeries } from "../series/series.js";
import { prepareSound } from "../site/sound.js";
import { mountRulesPanel } from "../tutorial/panel.js";
import { startPage } from "./start.js";

export function startTable() {
  const page = new GamePage(startPage());
  if (page.game.playing) prepareSound();
  mountSeries(page);
  mountRulesPanel(page);
  return page;
}
