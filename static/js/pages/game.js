import { mangala } from "../mangala/kit.js";
import { drawDiagrams } from "../tutorial/diagrams.js";
import { startGamePage } from "./game_page.js";

startGamePage(mangala, drawDiagrams).draw();
