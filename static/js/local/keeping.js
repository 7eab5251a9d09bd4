/** Keeping a finished game of Mangala in the history of whoever is signed in. */

import { writePosition } from "../mangala/position_text.js";
import { start } from "../mangala/rules.js";
import { find, onPress, setEnabled, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { post } from "./posting.js";
import { MANGALA } from "./referee.js";

/**
 * @param {import("./table.js").Table} page
 * @param {import("../site/connection.js").Connection} connection It says who is signed in, which
 *   a copy of the page that the service worker keeps can't.
 */
export function mountKeeping(page, connection) {
  const { game } = page;
  const [keep, kept, signIn] = ["#keep", "#kept", "#sign-in-to-keep"].map((id) => find(id));
  /** @type {import("../site/names.js").Player | null | undefined} */
  let me;
  connection.on("me", ({ player }) => (me = player));

  onPress(keep, async () => {
    const { game: played, settings } = game.sitting;
    setEnabled(keep, false);
    const reply = await post(keep.dataset.url ?? "", {
      position: writePosition(start(played.starter)),
      moves: played.moves.join(""),
      name0: game.names[0],
      name1: game.names[1],
      ending: played.end?.ending ?? "",
      winner: String(played.end?.winner ?? ""),
      clock: settings.control ? settings.clock : "",
      took_back: String(game.takeBacks > 0),
    });
    setEnabled(keep, true);
    if (played !== game.sitting.game) return;
    const done = gettext("Kept, as a game played on one device.");
    setText(find("#rematch-status"), "problem" in reply ? reply.problem : done);
    if ("problem" in reply) return;
    played.kept_by = reply.answer.kept_by;
    game.save();
    kept.focus();
  });

  page.onDraw(() => {
    const { game: played, settings } = game.sitting;
    const keepable = settings.rules === MANGALA && played.end !== null && played.moves.length > 0;
    const signedIn = me?.kind === "member" || me?.kind === "pupil";
    const done = signedIn && played.kept_by === me?.id;
    keep.hidden = !keepable || !signedIn || done;
    kept.hidden = !keepable || !done;
    signIn.hidden = !keepable || signedIn || me === undefined;
  });
}
