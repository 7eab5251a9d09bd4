/** The review's sentences. None states an estimate as a fact. */

import { outcomeReason } from "../game/outcome.js";
import { gettext, ngettext } from "../site/i18n.js";

/** @typedef {{stones: number, exact: boolean}} Cost */

/** @param {number} count */
const stonesText = (count) => ngettext("%(count)s stone", "%(count)s stones", count);

/**
 * A cost in a few signs, for a badge.
 * @param {Cost} cost
 */
export function costMark({ stones, exact }) {
  return `${exact ? "" : "≈"}${stones ? "−" : ""}${stones}`;
}

/** @param {{percent: number, exact: boolean}} accuracy */
export function accuracyText({ percent, exact }) {
  const share = (percent / 100).toLocaleString(document.documentElement.lang, { style: "percent" });
  return gettext("Accuracy %(share)s", { share: exact ? share : `≈${share}` });
}

export class Words {
  /**
   * @param {string[]} names By seat.
   * @param {number | null} viewer The viewer's seat.
   */
  constructor(names, viewer) {
    this.names = names;
    this.viewer = viewer;
  }

  /**
   * @param {number} lead Seat 0's.
   * @param {boolean} exact
   * @param {boolean} over
   */
  standing(lead, exact, over) {
    const leader = lead > 0 ? 0 : 1;
    const mine = leader === this.viewer;
    const values = { name: this.names[leader], stones: stonesText(Math.abs(lead)) };
    if (over) {
      if (!lead) return gettext("The game ends in a draw.");
      return mine
        ? gettext("You win by %(stones)s.", values)
        : gettext("%(name)s wins by %(stones)s.", values);
    }
    if (exact) {
      if (!lead) return gettext("Exact: best play ends in a draw.");
      return mine
        ? gettext("Exact: with best play you win by %(stones)s.", values)
        : gettext("Exact: with best play %(name)s wins by %(stones)s.", values);
    }
    if (!lead) return gettext("Estimate: the game is about even.");
    return mine
      ? gettext("Estimate: you are about %(stones)s ahead.", values)
      : gettext("Estimate: %(name)s is about %(stones)s ahead.", values);
  }

  /**
   * @param {number} pit
   * @param {Cost} cost
   */
  cost(pit, { stones, exact }) {
    const values = { pit, stones: stonesText(stones) };
    if (exact) {
      return stones
        ? gettext("Pit %(pit)s costs %(stones)s.", values)
        : gettext("Pit %(pit)s is a best move.", values);
    }
    return stones
      ? gettext("Pit %(pit)s costs about %(stones)s.", values)
      : gettext("Pit %(pit)s looks fine.", values);
  }

  /**
   * @param {number} pit
   * @param {boolean} exact
   */
  better(pit, exact) {
    return exact
      ? gettext("Pit %(pit)s is better.", { pit })
      : gettext("Pit %(pit)s looks better.", { pit });
  }

  /** @param {import("../game/outcome.js").Result} ending */
  ending(ending) {
    return outcomeReason(ending, this.viewer, this.names);
  }

  /**
   * What the last position of a game that was cut short was worth.
   * @param {number | null} leader
   * @param {boolean} proved
   */
  forgone(leader, proved) {
    if (leader === null) {
      return proved
        ? gettext("Best play would have drawn.")
        : gettext("The game looked about even.");
    }
    if (leader === this.viewer) {
      return proved ? gettext("You could still win.") : gettext("You seemed to be ahead.");
    }
    const values = { name: this.names[leader] };
    return proved
      ? gettext("%(name)s could still win.", values)
      : gettext("%(name)s seemed to be ahead.", values);
  }

  /**
   * @param {import("./feed.js").TurningPoint} point
   * @param {number} seat Who moved.
   */
  turningPoint({ pit, could, exact }, seat) {
    const values = { pit, name: this.names[seat] };
    const mine = seat === this.viewer;
    if (exact && could === "win") {
      return mine
        ? gettext("You could still win here with pit %(pit)s.", values)
        : gettext("%(name)s could still win here with pit %(pit)s.", values);
    }
    if (exact) {
      return mine
        ? gettext("You could still draw here with pit %(pit)s.", values)
        : gettext("%(name)s could still draw here with pit %(pit)s.", values);
    }
    if (could === "win") {
      return mine
        ? gettext("You could probably still win here with pit %(pit)s.", values)
        : gettext("%(name)s could probably still win here with pit %(pit)s.", values);
    }
    return mine
      ? gettext("You could probably still draw here with pit %(pit)s.", values)
      : gettext("%(name)s could probably still draw here with pit %(pit)s.", values);
  }
}
