import { mangala } from "../mangala/kit.js";
import { drawDiagrams } from "../tutorial/diagrams.js";
import { mountHints } from "../tutorial/hints.js";
import { startGamePage } from "./game_page.js";

const page = startGamePage(mangala, drawDiagrams);
mountHints(page);
page.draw();
