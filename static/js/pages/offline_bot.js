import { openTable, PLAIN_SETTINGS } from "../local/table.js";
import { mangala } from "../mangala/kit.js";
import { readPosition } from "../mangala/position_text.js";
import { deliverProgress } from "../offline/delivery.js";
import { BOT_SEAT, Opponent } from "../offline/opponent.js";
import { find, onPress, pageData, setText } from "../site/dom.js";
import { mountHints } from "../tutorial/hints.js";
import { startPage } from "./start.js";

/** @type {Array<[level: string, band: import("../offline/choice.js").Skill[]]>} From the gentlest. */
const ladder = pageData("skills");
const asked = new URLSearchParams(location.search);
const place = Math.max(
  0,
  ladder.findIndex(([each]) => each === asked.get("level")),
);
const [level, band] = ladder[place];
const botNames = pageData("bot-names");
const setUp = positionAsked();
const settings = {
  ...PLAIN_SETTINGS,
  names: ["", botNames[level]],
  bot: { seat: BOT_SEAT, level },
  ...(setUp && { set_up: setUp.board, starter: setUp.side }),
};

deliverProgress(startPage());
const opponent = new Opponent(level, band);
// Each bot keeps a game of its own, so that choosing another never ends one.
const key = `bot.${level}${setUp ? ".puzzle" : ""}`;
const page = openTable(key, { "mangala.1": mangala }, settings, () => opponent.choose(game.state));
const { game } = page;
game.addEventListener("ended", () => opponent.recordIfBeaten(game));
mountHints(page);
offerStronger();
for (const button of document.querySelectorAll("[data-new-game]")) {
  onPress(button, () => location.assign("/bots/"));
}
if (`${game.state.set_up}` !== `${setUp?.board ?? null}`) game.begin(settings);
// A reload shows the result again. Whoever chose this bot anew wants to play.
else if (!game.playing && !history.state?.seen) game.goOn();
history.replaceState({ ...history.state, seen: true }, "");
page.draw();

/** A puzzle's, which is to be played out. */
function positionAsked() {
  try {
    return readPosition(asked.get("position") ?? "");
  } catch {
    return null;
  }
}

function offerStronger() {
  const [link, stronger] = [find("#stronger"), ladder[place + 1]?.[0]];
  if (!stronger || setUp) return;
  link.setAttribute("href", `?level=${stronger}`);
  setText(find("span span", link), botNames[stronger]);
  page.onDraw(() => (link.hidden = game.state.outcome?.winner !== game.seat));
}
