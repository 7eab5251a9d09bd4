import { chess } from "../chess/kit.js";
import { startGamePage } from "./game_page.js";

startGamePage(chess).draw();
