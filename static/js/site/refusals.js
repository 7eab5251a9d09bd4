import { gettext } from "./i18n.js";

/** @param {string} code */
export function refusalText(code) {
  /** @type {Record<string, string>} */
  const texts = {
    already_asked: gettext("You can ask again after the next move."),
    already_offered: gettext("You can offer a draw again after the next move."),
    already_playing: gettext("Finish the game you are in first."),
    asking_too_often: gettext("Wait a minute before you ask again."),
    banned: gettext("A moderator has banned you"),
    cannot_meet: gettext("This series is over."),
    challenger_busy: gettext("They are in another game with a clock. Try again after it."),
    challenger_offline: gettext("They are offline. A game with a clock needs you both here."),
    class_only: gettext("Pupils play only within their class, unless their teacher allows more."),
    clock_full: gettext("They have an hour on their clock already."),
    clock_running: gettext("Finish this game first: its clock is running."),
    disconnected: gettext("No connection. Try again in a moment."),
    ended_first: gettext("The game ended before your move arrived."),
    game_off: gettext("This game is turned off on this site."),
    game_over: gettext("The game is already over."),
    game_paused: gettext("This game is paused."),
    illegal_move: gettext("That move isn't allowed."),
    next_set_waits: gettext("The next set can't start yet."),
    no_answer: gettext("No answer yet. Reconnecting…"),
    no_challenge: gettext("That challenge is no longer open."),
    no_claim: gettext("There is no draw to claim now."),
    no_match: gettext("The match is over."),
    no_offer: gettext("That offer is no longer open."),
    not_a_player: gettext("You are not playing in this game."),
    not_your_turn: gettext("It isn't your turn yet."),
    nothing_to_take_back: gettext("There is no turn to take back."),
    playing_live: gettext("Perfect doesn't play you while you are playing against a person."),
    series_over: gettext("This series is over."),
    stale_move: gettext("The board had changed, so that move wasn't played."),
    strangers_off: gettext("This site has no games with strangers. Send a friend a link instead."),
    too_late: gettext("The time for a rematch has passed."),
    too_fast: gettext("Not so fast. Wait a moment, then try again."),
  };
  return texts[code] ?? gettext("That didn't work. Try again.");
}
