import { GamePage } from "../game/page.js";
import { startShell } from "../site/shell.js";
import { prepareSound } from "../site/sound.js";

const page = new GamePage(startShell());
if (page.game.playing) prepareSound();
page.draw();
