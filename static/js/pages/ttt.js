import { ticTacToe } from "../lines/ttt.js";
import { startGamePage } from "./game_page.js";

startGamePage(ticTacToe).draw();
