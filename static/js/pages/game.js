import { startTable } from "./table.js";

startTable().draw();
