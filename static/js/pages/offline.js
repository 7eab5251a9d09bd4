import { mountPicture } from "../mangala/board.js";
import { firstFrame } from "../mangala/frames.js";
import { start } from "../mangala/rules.js";
import { deliverProgress } from "../offline/delivery.js";
import { drawHome } from "../offline/home.js";
import { drawPuzzlePictures } from "../puzzles/pictures.js";
import { abortAfter } from "../site/delays.js";
import { find } from "../site/dom.js";
import { startPage } from "./start.js";

const RETRY_MS = 2000;
// A network that is slower than this would only bring this page again.
const ANSWER_WITHIN_MS = 5000;

// The worker shows this page at the address that was wanted, unless that was a form's.
const wanted = location.pathname === "/offline/" ? "/" : location.href;

deliverProgress(startPage());
mountPicture(find("#start"), firstFrame(start(0)));
drawPuzzlePictures();
drawHome();
const instead = !["/", "/offline/", "/bots/"].includes(location.pathname);
find("#all-works").hidden = instead;
find("#comes-back").hidden = !instead;

async function comeBack() {
  // The address itself is asked: a proxy may fail it while the socket works.
  const options = { method: "HEAD", signal: abortAfter(ANSWER_WITHIN_MS) };
  const response = await fetch(wanted, options).catch(() => null);
  if (!response || response.status >= 500) setTimeout(comeBack, RETRY_MS);
  else if (wanted === "/") location.replace(wanted);
  else location.reload();
}
setTimeout(comeBack, RETRY_MS);
