import { KITS } from "../boards/kits.js";
import { mountKeeping } from "../local/keeping.js";
import { mountSetUp } from "../local/set_up.js";
import { takeFromShelf } from "../local/shelf.js";
import { openTable } from "../local/table.js";
import { startPage } from "./start.js";

const KEY = "local";

const firstVisit = takeFromShelf(KEY) === null;
const connection = startPage();
const page = openTable(KEY, KITS);
mountKeeping(page, connection);
const openSetUp = mountSetUp(page);
if (firstVisit) openSetUp();
