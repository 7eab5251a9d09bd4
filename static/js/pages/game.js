import { GamePage } from "../game/page.js";
import { mountSeries } from "../series/series.js";
import { prepareSound } from "../site/sound.js";
import { startPage } from "./start.js";

const page = new GamePage(startPage());
if (page.game.playing) prepareSound();
mountSeries(page);
page.draw();
