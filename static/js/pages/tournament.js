import { mirrorChoices } from "../site/choices.js";
import { mountVerbs } from "../site/verbs.js";
import { mountDesk } from "../tournaments/desk.js";
import { followEvent } from "../tournaments/following.js";
import { waitForBoard } from "../tournaments/waiting.js";
import { startPage } from "./start.js";

const connection = startPage();
const live = followEvent(connection);
mountVerbs(live);
for (const form of document.querySelectorAll("form.setup")) mirrorChoices(form);
if ("waiting" in live.element.dataset) {
  const goTo = waitForBoard(live);
  connection.on("tournament_seat", ({ game }) => goTo(game));
}
if (document.querySelector("#next-step")) mountDesk(live);
