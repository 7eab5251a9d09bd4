import { fourInARow } from "../lines/four_in_a_row.js";
import { startTable } from "./table.js";

startTable(fourInARow).draw();
