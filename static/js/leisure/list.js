/** The list of the Games tab, with its filters and its pages. */

import { showSmallBoard } from "../boards/small.js";
import { element, find, onPress, pageData, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { onKey } from "../site/keys.js";
import { isShown } from "../site/shell.js";
import { gameText, opponentIcon, opponentName, standingText } from "./rows.js";

/**
 * @typedef {import("./rows.js").Row} Row
 * @typedef {{show: string, page: number, more: boolean, games: Row[]}} Listed
 */

export class GamesList {
  #connection;
  #rows = find("#rows");
  #filters = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-show]")]);
  /** @type {Listed} */
  #listed = pageData("my-games-data");
  /** @type {Map<string, HTMLElement>} Each row's element, by all that it shows. */
  #drawn = new Map();
  #wanted = { show: this.#listed.show, page: 0 };

  /** @param {import("../site/connection.js").Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    connection.whenConnected(() => this.#ask());
    connection.on("my_games", (/** @type {Listed} */ listed) => {
      if (listed.show === this.#wanted.show && listed.page === this.#wanted.page)
        this.#take(listed);
    });
    // A list does not follow a clocked game's moves, but the board beside it does.
    connection.on("game", ({ id, position, starter }) => {
      const row = this.#listed.games.find((each) => each.id === id);
      const frame = this.#rows.querySelector(`[data-game="${id}"] .board-frame`);
      if (row && frame) showSmallBoard(frame, { ...row, position, starter });
    });
    connection.on("disconnected", () => connection.lost || setTimeout(() => this.#warn(), 2000));

    for (const filter of this.#filters) onPress(filter, () => this.#turnTo(filter.dataset.show, 0));
    onPress(find("#newer"), () => this.#turnTo(this.#listed.show, this.#listed.page - 1));
    onPress(find("#older"), () => this.#turnTo(this.#listed.show, this.#listed.page + 1));
    onKey("f", () => {
      const at = this.#filters.findIndex(({ dataset }) => dataset.show === this.#wanted.show);
      this.#filters[(at + 1) % this.#filters.length].click();
      return true;
    });
    this.#take(this.#listed);
    this.#rows.querySelector("[aria-current=page]")?.scrollIntoView({ block: "nearest" });
  }

  /** The game that the keyboard is on, or else the one on show. */
  get picked() {
    const focused = this.#rows.querySelector(":focus")?.parentElement?.dataset.game;
    return this.#listed.games.find(({ id }) => (focused ? id === focused : isShown(id)));
  }

  /** @param {string} gameId */
  hasEnded(gameId) {
    return this.#listed.games.some(({ id, outcome }) => id === gameId && outcome);
  }

  /** The tab's own address, with the filter. */
  get address() {
    return `/games/${this.#query}`;
  }

  /** Takes the keyboard, unless there is no room for the list on this screen. */
  focus() {
    const row = this.#rows.querySelector("[aria-current=page]") ?? this.#rows.querySelector("a");
    const target = row instanceof HTMLElement ? row : this.#filters[0];
    target.focus();
    return document.activeElement === target;
  }

  /** @param {number} rows */
  step(rows) {
    const links = [...this.#rows.querySelectorAll("a")];
    const at = links.findIndex((link) => link.matches(":focus"));
    if (at < 0) this.focus();
    else links[at + rows]?.focus();
  }

  get #query() {
    return this.#wanted.show === "all" ? "" : `?show=${this.#wanted.show}`;
  }

  /**
   * @param {string | undefined} show
   * @param {number} page
   */
  #turnTo(show, page) {
    this.#wanted = { show: show ?? "all", page };
    history.replaceState(history.state, "", location.pathname + this.#query + location.hash);
    this.#ask();
  }

  async #ask() {
    const refusal = await this.#connection.send("list_my_games", this.#wanted);
    // A visitor who has never played has no list on the server.
    if (refusal === "not_a_player") this.#take({ ...this.#wanted, more: false, games: [] });
    this.#warn();
  }

  #warn() {
    const problem = find("#list-problem");
    problem.hidden = !this.#connection.lost;
    setText(problem, problem.hidden ? "" : gettext("Reconnecting…"));
  }

  /** @param {Listed} listed */
  #take(listed) {
    const turned = listed.show !== this.#listed.show || listed.page !== this.#listed.page;
    const hadFocus = find(".rows").contains(document.activeElement);
    const focused = this.#rows.querySelector(":focus")?.parentElement?.dataset.game;
    this.#listed = listed;
    this.#drawRows();
    for (const filter of this.#filters)
      filter.ariaPressed = String(filter.dataset.show === listed.show);
    find("#newer").hidden = listed.page === 0;
    find("#older").hidden = !listed.more;
    find("#no-rows").hidden = listed.games.length > 0;
    setText(find("#no-rows p"), emptyText(listed.show));
    document.querySelector("#to-list")?.setAttribute("href", this.address);
    if (turned) find(".rows").scrollTo(0, 0);
    const again = this.#rows.querySelector(`[data-game="${focused}"] a`);
    if (again instanceof HTMLElement) again.focus({ preventScroll: true });
    else if (hadFocus && (turned || focused)) this.focus();
  }

  /** A row that has not changed keeps its element, and with it a press that is under way. */
  #drawRows() {
    const before = this.#drawn;
    this.#drawn = new Map();
    for (const row of this.#listed.games) {
      const key = JSON.stringify([{ ...row, position: null }, this.#query]);
      const item = before.get(key) ?? makeRow(row, this.#query);
      this.#drawn.set(key, item);
      showSmallBoard(find(".board-frame", item), row);
    }
    for (const [key, item] of before) if (!this.#drawn.has(key)) item.remove();
    const items = [...this.#drawn.values()];
    for (const [index, item] of items.entries()) {
      const there = this.#rows.children[index] ?? null;
      if (there !== item) this.#rows.insertBefore(item, there);
    }
  }
}

/**
 * @param {Row} row
 * @param {string} query
 */
function makeRow(row, query) {
  const link = element(
    "a",
    { class: `row ${row.standing}`, href: `/games/${row.id}/${query}` },
    element("span", { class: "table-top" }, element("span", { class: "board-frame small" })),
    opponentIcon(row),
    element("b", { translate: row.opponent ? "no" : "yes" }, opponentName(row)),
    " ",
    element("span", { class: "which" }, gameText(row)),
    " ",
    element("span", { class: "standing" }, standingText(row)),
  );
  if (row.waiting || row.standing === "next_set") {
    link.classList.add("dotted");
    link.append(
      element("span", { class: "dot", role: "img", "aria-label": gettext("Waiting on you") }, "●"),
    );
  }
  if (isShown(row.id)) link.ariaCurrent = "page";
  return element("li", { "data-game": row.id }, link);
}

/** @param {string} show */
function emptyText(show) {
  if (show === "active") return gettext("No games are under way.");
  if (show === "pending") return gettext("No challenges are waiting.");
  if (show === "completed") return gettext("No games have ended yet.");
  return gettext("No games yet. Challenge someone to play.");
}
