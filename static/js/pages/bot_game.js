import { mangala } from "../mangala/kit.js";
import { drawDiagrams } from "../tutorial/diagrams.js";
import { mountHints } from "../tutorial/hints.js";
import { startTable } from "./table.js";

const page = startTable(mangala, drawDiagrams);
mountHints(page);
page.draw();
