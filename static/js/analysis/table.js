/** A row for each pit: its value and, in the opening, how it has been played on this site. */

import { legalPits, start } from "../mangala/rules.js";
import { element, find, icon, onPress, setEnabled, setText } from "../site/dom.js";
import { gettext, ngettext } from "../site/i18n.js";
import { playedWords, valueMark, valueWords } from "./words.js";

const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });
/** @param {import("./values.js").Played} played */
const gamesOf = ({ won, drawn, lost }) => won + drawn + lost;

/** @param {import("./page.js").AnalysisPage} page */
export function mountTable(page) {
  // The rows stay, so that the keyboard's focus does too.
  const rows = [1, 2, 3, 4, 5, 6].map((pit) => {
    const parts = ["pit-name", "worth", "verdict", "usage"].map((name) =>
      element("span", { class: name }),
    );
    const row = element("button", { type: "button" }, ...parts);
    setText(parts[0], String(pit));
    onPress(row, () => page.play(pit));
    find("#pits").append(element("li", {}, row));
    return row;
  });

  page.onDraw(() => {
    const { lines, values } = page;
    const { position } = lines.frame;
    const games = values.played.reduce((sum, played) => sum + gamesOf(played), 0);
    const fromStart = String(lines.first.board) === String(start(0).board);
    const opening = games > 0 || (fromStart && lines.ply < page.openingPlies);
    setText(find("#pits-title"), opening ? gettext("Opening explorer") : gettext("Every pit"));
    const count = games
      ? ngettext("%(count)s game on this site", "%(count)s games on this site", games)
      : gettext("No games here yet");
    setText(find("#games-here"), opening && values.found.pits.length ? count : "");
    find("#pits-key").hidden = !games;
    for (const [index, row] of rows.entries()) {
      const pit = index + 1;
      const legal = legalPits(position).includes(pit);
      const value = values.found.pits.find((each) => each.pit === pit);
      const played = values.played.find((each) => each.pit === pit);
      const words = value ? valueWords(value) : legal ? "" : gettext("Empty");
      row.className = `pit-row seat-${position.side ?? 0}`;
      setEnabled(row, legal);
      page.mark(row, value);
      setText(find(".worth", row), value ? valueMark(value) : "");
      setText(find(".verdict", row), words);
      find(".usage", row).replaceChildren(...(played ? usage(played, games) : []));
      const said = [gettext("Pit %(pit)s.", { pit }), words && `${words}.`];
      row.ariaLabel = [...said, played ? playedWords(played) : ""].join(" ").trim();
    }
  });
}

/**
 * @param {import("./values.js").Played} played
 * @param {number} games From this position.
 */
function usage(played, games) {
  const bar = element("span", { class: "results" });
  for (const result of /** @type {const} */ (["won", "drawn", "lost"])) {
    bar.appendChild(element("i", { class: result })).style.flexGrow = String(played[result]);
  }
  const score = (played.won + played.drawn / 2) / gamesOf(played);
  return [
    element("span", {}, icon("people"), percent.format(gamesOf(played) / games)),
    element("span", {}, icon("cup"), percent.format(score)),
    bar,
  ];
}
