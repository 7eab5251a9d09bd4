/** Who is looking for an opponent now, each as a button that joins them. */

import { guardAgainstStrayTaps } from "../site/dialogs.js";
import { find, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { nameOf } from "../site/names.js";

/** @typedef {{time_control: string, player: import("../site/names.js").Player | null}} Waiting */

/**
 * @param {import("../site/connection.js").Connection} connection
 * @returns {(waiting: Waiting[]) => void}
 */
export function mountJoining(connection) {
  const template = document.querySelector("#joining");
  if (!(template instanceof HTMLTemplateElement)) return () => {};
  /** @type {Map<string, HTMLElement>} */
  const shown = new Map();
  /** @type {number | null | undefined} Unknown until the socket says. */
  let myId;
  /** @type {string | undefined} Whoever waits at this player's own clock is them, or as good as paired. */
  let myClock;
  /** @type {Waiting[]} */
  let everyone = [];

  const draw = () => {
    const others = everyone.filter(
      ({ player, time_control }) =>
        myId !== undefined && player?.id !== myId && time_control !== myClock,
    );
    const wanted = new Map(others.map((each) => [`${each.player?.id} ${each.time_control}`, each]));
    for (const [key, form] of shown) if (!wanted.has(key) && shown.delete(key)) form.remove();
    for (const [key, each] of wanted) {
      if (shown.has(key)) continue;
      const form = formFor(template, each);
      shown.set(key, form);
      template.before(form);
      guardAgainstStrayTaps(form);
    }
  };
  connection.on("me", ({ player }) => {
    myId = player?.id ?? null;
    draw();
  });
  connection.on("playing", ({ search }) => {
    myClock = search?.time_control;
    draw();
  });
  return (waiting) => {
    everyone = waiting;
    draw();
  };
}

/**
 * @param {HTMLTemplateElement} template
 * @param {Waiting} waiting
 */
function formFor(template, { time_control: clock, player }) {
  const form = find("form", document.importNode(template.content, true));
  find("[name=clock]", form).setAttribute("value", clock);
  find("[name=wants]", form).setAttribute("value", String(player?.id ?? ""));
  if (player) find("img", form).setAttribute("src", `/player/${player.id}/icon.svg`);
  setText(find("b", form), gettext("Join at %(clock)s", { clock }));
  const name = player ? nameOf(player) : gettext("Someone");
  setText(find("small", form), gettext("%(name)s is waiting", { name }));
  return form;
}
