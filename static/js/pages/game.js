import { mangala } from "../mangala/kit.js";
import { drawDiagrams } from "../tutorial/diagrams.js";
import { startTable } from "./table.js";

startTable(mangala, drawDiagrams).draw();
