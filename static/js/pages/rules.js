import { drawDiagrams } from "../tutorial/diagrams.js";
import { startPage } from "./start.js";

drawDiagrams(document);
startPage();
