import { startShell } from "../site/shell.js";

startShell();
