/** Choosing the game, the names, the clock and the number of sets. */

import { KITS } from "../boards/kits.js";
import { showModal } from "../site/dialogs.js";
import { find, findDialog, onPress, pageData, setText } from "../site/dom.js";
import { onKey } from "../site/keys.js";
import { liesFlat, setFacing } from "./facing.js";
import { colourOf } from "./source.js";

/** @typedef {import("./sitting.js").Settings} Settings */

/**
 * @param {import("./table.js").Table} page
 * @returns {() => Promise<void>} Opens it.
 */
export function mountSetUp({ game }) {
  const dialog = findDialog("#set-up");
  const form = /** @type {HTMLFormElement} */ (find("form", dialog));
  const problem = find("#set-up-problem");
  const field = (/** @type {string} */ name) =>
    /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  const seatIn = (/** @type {string} */ name) =>
    field(name).value ? Number(field(name).value) : null;
  const names = () => [0, 1].map((seat) => field(`name${seat}`).value.trim().replace(/\s+/g, " "));

  /** @param {Settings} settings */
  function fill({ rules, names: [name0, name1], clock, control, sets, starter }) {
    const extra = control?.extra_ms.findIndex(Boolean) ?? -1;
    const values = {
      rules,
      name0,
      name1,
      clock,
      sets,
      starter,
      extra_time: extra < 0 ? "" : extra,
    };
    for (const [name, value] of Object.entries(values)) choose(name, String(value ?? ""));
    choose("facing", liesFlat() ? "flat" : "upright");
    draw();
  }

  /** @type {(name: string, value: string) => void} */
  function choose(name, value) {
    for (const input of form.querySelectorAll("input")) {
      if (input.name !== name) continue;
      if (input.type === "radio") input.checked = input.value === value;
      else input.value = value;
    }
  }

  /** @returns {Settings} */
  function read() {
    const clock = field("clock").value;
    const usual = pageData("clocks")[clock];
    const extra = [0, 1].map((seat) => (seat === seatIn("extra_time") ? usual?.initial_ms : 0));
    return {
      ...{ rules: field("rules").value, names: names(), clock, bot: null },
      ...{ sets: Number(field("sets").value), starter: seatIn("starter") },
      control: usual ? { ...usual, extra_ms: extra } : null,
    };
  }

  function draw() {
    for (const place of form.querySelectorAll("[data-typed]")) {
      const seat = Number(place.getAttribute("data-typed"));
      setText(place, names()[seat] || colourOf(seat));
    }
    find("#extra-time").hidden = field("clock").value === "none";
  }

  async function open() {
    fill(game.sitting.settings);
    problem.hidden = true;
    find("#set-up-replaces").hidden = !game.underWay;
    game.covered = true;
    const closed = showModal(dialog);
    for (const frame of form.querySelectorAll("[data-sample]:empty")) {
      const kit = KITS[frame.getAttribute("data-sample") ?? ""];
      kit.mountPicture(/** @type {HTMLElement} */ (frame), kit.sample, 0);
    }
    await closed;
    game.covered = false;
  }

  form.addEventListener("input", draw);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    setFacing(field("facing").value === "flat");
    const why = await game.begin(read());
    setText(problem, why ?? "");
    problem.hidden = !why;
    if (!why) dialog.close();
  });
  onPress(find("#close-set-up"), () => dialog.close());
  for (const button of document.querySelectorAll("[data-new-game]")) onPress(button, open);
  onKey("n", find("#new-game"));
  return open;
}
