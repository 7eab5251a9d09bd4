import { chess } from "../chess/kit.js";
import { startTable } from "./table.js";

startTable(chess).draw();
