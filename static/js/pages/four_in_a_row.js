import { fourInARow } from "../lines/four_in_a_row.js";
import { startGamePage } from "./game_page.js";

startGamePage(fourInARow).draw();
