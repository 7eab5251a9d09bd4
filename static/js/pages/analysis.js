import { mountEntry } from "../analysis/entry.js";
import { mountNotation } from "../analysis/notation.js";
import { AnalysisPage } from "../analysis/page.js";
import { mountSetUp } from "../analysis/set_up.js";
import { mountTable } from "../analysis/table.js";
import { mountTools } from "../analysis/tools.js";
import { pageData } from "../site/dom.js";
import { startPage } from "./start.js";

const page = new AnalysisPage(pageData("analysis-data"));
for (const mount of [mountTable, mountNotation, mountEntry, mountSetUp, mountTools]) mount(page);
page.ask();

// A game that starts or ends in another tab changes what this one may show.
let greeted = false;
startPage().on("playing", () => {
  if (greeted) page.ask();
  greeted = true;
});
