import { KITS } from "../boards/kits.js";
import { SharedGame } from "../local/shared.js";
import { mountSharedTable } from "../local/shared_table.js";
import { pageData } from "../site/dom.js";
import { drawDiagrams } from "../tutorial/diagrams.js";
import { startGamePage } from "./game_page.js";

const kit = KITS[pageData("game-data").state.rules];
const page = startGamePage(kit, drawDiagrams, (live) => new SharedGame(live));
mountSharedTable(page, /** @type {SharedGame} */ (page.game));
page.draw();
