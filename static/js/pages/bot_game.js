import { mountHints } from "../tutorial/hints.js";
import { startTable } from "./table.js";

const page = startTable();
mountHints(page);
page.draw();
