import { ticTacToe } from "../lines/ttt.js";
import { startTable } from "./table.js";

startTable(ticTacToe).draw();
