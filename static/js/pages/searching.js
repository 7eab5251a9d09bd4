/** A search that goes on behind any page, and the question when it has found someone. */

import { announce } from "../site/announce.js";
import { secondsLeft } from "../site/clock.js";
import { guardAgainstStrayTaps } from "../site/dialogs.js";
import { element, find, icon, onPress, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { nameOf } from "../site/names.js";
import { gameUrl } from "../site/shell.js";
import { chime } from "../site/sound.js";
import { askAttention } from "../site/title.js";
import { showToast } from "../site/toast.js";

/**
 * @typedef {{opponent: import("../site/names.js").Player, answer_by: number, confirmed: boolean}} Offer
 * @typedef {{game: string | null, search?: {time_control: string, offer: Offer | null}}} Playing
 */

/** @param {import("../site/connection.js").Connection} connection */
export function mountSearch(connection) {
  const styles = /** @type {HTMLTemplateElement} */ (find("#searching-styles"));
  document.head.append(styles.content);
  const hasOwnPage = () => Boolean(document.querySelector("main:not(.stopped) #search"));
  const { line, question, yes, stops } = build();
  /** @type {Playing} */
  let playing = { game: null };
  // Whether it was in this tab that the player said yes, or no.
  let [accepted, cancelled] = [false, false];

  function draw() {
    const { search } = playing;
    const offer = search?.offer;
    line.hidden = !search || Boolean(offer) || hasOwnPage();
    question.hidden = !offer;
    if (!search) return;
    const clock = search.time_control;
    setText(find("a span", line), gettext("Looking for an opponent · %(clock)s", { clock }));
    find("a", line).setAttribute("href", `/search/?clock=${encodeURIComponent(clock)}`);
    if (!offer) return;
    setText(find("span", question), wording(offer, clock));
    const seconds = secondsLeft(offer.answer_by - connection.now());
    setText(find("small", question), gettext("%(seconds)s s", { seconds }));
    if (offer.confirmed && document.activeElement === yes) stops[1].focus();
    yes.hidden = offer.confirmed;
  }

  onPress(yes, () => {
    accepted = true;
    connection.send("confirm_opponent");
  });
  for (const button of stops) {
    onPress(button, () => {
      cancelled = true;
      connection.send("cancel_search");
    });
  }
  setInterval(() => playing.search?.offer && draw(), 250);

  return (/** @type {Playing} */ news) => {
    const [before, offer] = [playing, news.search?.offer];
    playing = news;
    draw();
    const asking = offer && !offer.confirmed && wording(offer, news.search?.time_control ?? "");
    askAttention("found", asking || null);
    if (asking && offer.answer_by !== before.search?.offer?.answer_by) {
      [accepted, cancelled] = [false, false];
      guardAgainstStrayTaps(question);
      announce(asking);
      chime("attention");
    }
    if (!before.search?.offer || offer) return;
    if (news.search) {
      showToast({ text: gettext("They didn't come. The search goes on."), address: "#" });
    } else if (news.game && news.game !== before.game) {
      if (accepted && !hasOwnPage()) location.assign(gameUrl(news.game));
    } else if (!cancelled && !document.querySelector("#search")) {
      showToast({ text: gettext("The search has stopped"), address: "/" });
    }
  };
}

/**
 * @param {Offer} offer
 * @param {string} clock
 */
function wording({ opponent, confirmed }, clock) {
  const values = { name: nameOf(opponent), clock };
  return confirmed
    ? gettext("Waiting for %(name)s to say yes…", values)
    : gettext("%(name)s is here for a game at %(clock)s.", values);
}

function build() {
  const button = (/** @type {string} */ look, /** @type {string | Node} */ label) =>
    element("button", { class: `button ${look}`, type: "button" }, label);
  const stops = [button("quiet", icon("close")), button("", gettext("Stop searching"))];
  stops[0].setAttribute("aria-label", gettext("Stop searching"));
  const yes = button("primary", gettext("Play now"));
  const line = element(
    "aside",
    { id: "searching", "aria-label": gettext("Your search"), hidden: "" },
    element("a", {}, icon("search"), element("span")),
    stops[0],
  );
  const question = element(
    "aside",
    { id: "found", class: "card request", "aria-label": gettext("Your search"), hidden: "" },
    element("p", {}, element("span"), " ", element("small", { role: "timer" })),
    yes,
    stops[1],
  );
  find(".masthead").after(question, line);
  return { line, question, yes, stops };
}
