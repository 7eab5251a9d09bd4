"""The site's codes in the player's language. A code that is new to this client never breaks it."""

import math
from datetime import UTC, datetime

from terminal.language import gettext as _
from terminal.language import pgettext, spoken
from terminal.wire import Message


def name_of(player: Message | None) -> str:
    if player is None:
        return _("Anyone, by a link")
    if player["kind"] == "guest":
        return _("Guest %(number)s", number=player["number"])
    if player["kind"] == "bot":
        return _("Bot · %(level)s", level=level_name(player["level"]))
    return player.get("name") or _("Anonymous")


def level_name(level: str) -> str:
    names = {
        "1": _("Sleepy"),
        "easy": _("Easy"),
        "medium": _("Medium"),
        "4": _("Greedy"),
        "5": _("Wary"),
        "6": _("Cunning"),
        "hard": _("Hard"),
        "perfect": _("Perfect"),
    }
    return names.get(level, level)


def rating_text(found: Message) -> str:
    change = "" if found.get("change") is None else f" {found['change']:+}"
    return f"{found['rating']}{'?' if found['provisional'] else ''}{change}"


def titles() -> dict[str, str]:
    return {
        "mangala.1": "Mangala",
        "ttt.1": _("Tic-Tac-Toe"),
        "four_in_a_row.1": _("Four in a Row"),
        "chess.1": _("Chess"),
    }


def title_of(rules: str, time_control: str | None = None) -> str:
    title = titles().get(rules, rules)
    return f"{title} {clock_name(time_control)}" if time_control else title


def clock_name(code: str) -> str:
    if code == "none":
        return _("No clock")
    return _("%(seconds)s s a move", seconds=code[:-1]) if code.endswith("s") else code


def sets_name(sets: int) -> str:
    return _("One game") if sets == 1 else _("%(sets)s sets", sets=sets)


def place_in_match(game: Message, *, begun: bool) -> str:
    """To follow the title of a row or a game."""
    if game.get("sets", 1) == 1:
        return ""
    place = _("Set %(number)s/%(sets)s", number=game["set"], sets=game["sets"])
    return " · " + (place if begun else sets_name(game["sets"]))


def score_text(score: list[float], seat: int, dash: str = "–") -> str:
    halves = (divmod(round(2 * score[each]), 2) for each in (seat, 1 - seat))
    return dash.join(f"{whole or ''}½" if half else str(whole) for whole, half in halves)


def match_result_text(match: Message, seat: int) -> str:
    results = {seat: _("Match won"), None: _("Match drawn")}
    stopped = match["ending"] == "stopped"
    result = _("Match stopped") if stopped else results.get(match["winner"], _("Match lost"))
    return f"{result} · {score_text(match['score'], seat)}"


def filter_name(shown: str) -> str:
    names = {
        "all": _("All"),
        "active": pgettext("in few letters", "Active"),
        "pending": _("Pending"),
        "completed": pgettext("games", "Completed"),
    }
    return names[shown]


def empty_list_text(shown: str) -> str:
    texts = {
        "all": _(
            "No games yet. Challenge someone to Mangala, Tic-Tac-Toe, Four in a Row or Chess."
        ),
        "active": _("No games are under way."),
        "pending": _("No challenges are waiting."),
        "completed": _("No games have ended yet."),
    }
    return texts[shown]


def standing_text(row: Message) -> str:
    match = row.get("match")
    if match and match["ending"] and match["sets_begun"] == row["set"]:
        return match_result_text(match, row["seat"])
    if row["standing"] == "next_set":
        return _("Next set")
    if row["outcome"]:
        return result_text(row["outcome"], row["seat"])
    if row.get("take_back_asked"):
        return _("They ask to take back")
    rematch = row["rematch"]
    texts = {
        "inviting": _("Invitation"),
        "challenging": _("You asked for a rematch") if rematch else _("You challenged them"),
        "challenged": _("They want a rematch") if rematch else _("They challenged you"),
        "your_move": _("Your move"),
        "their_move": _("Their move"),
        "draw_offered": _("They offer a draw"),
        "live": _("Playing now"),
    }
    return texts.get(row["standing"], "")


def result_text(outcome: Message, seat: int) -> str:
    ending, reason = outcome["ending"], outcome["reason"]
    unplayed = {
        "aborted": _("Aborted"),
        "expired": _("Expired"),
        "declined": _("Declined"),
        "withdrawn": _("Withdrawn"),
    }
    if outcome["annulled"]:
        return _("Annulled")
    if ending in unplayed:
        return unplayed[ending]
    if outcome["winner"] is None:
        drawn = {"stalemate": _("Draw by stalemate"), "repetition": _("Draw by repetition")}
        return drawn.get(reason, _("Draw"))
    won, lost = {
        "resigned": (_("You won: they resigned"), _("You resigned")),
        "on_time": (_("You won on time"), _("You lost on time")),
        "checkmate": (_("You won by checkmate"), _("You lost by checkmate")),
    }.get(reason or ending, (_("You won"), _("You lost")))
    return won if outcome["winner"] == seat else lost


def reason_text(code: str | None) -> str:
    """What `result_text` leaves out, for a game's reason or else its ending."""
    texts = {
        "full_board": _("The board is full, and nobody has a line."),
        "insufficient_material": _("Too few pieces are left for a checkmate."),
        "move_limit": _("A game ends after 1,000 moves each."),
        "repetition": _("The same position has occurred three times."),
        "fifty_moves": _("Fifty moves have passed with no capture or pawn move."),
        "bare_king": _("Time ran out, but a lone king can't win."),
        "cannot_mate": _("Time ran out, but the other side could never checkmate."),
        "challenge_withdrawn": _("The challenge was withdrawn as it was accepted."),
        "draw_agreed": _("Both players agreed to a draw."),
    }
    return texts.get(code or "", "")


def news_text(news: Message) -> str:
    row = news["game"]
    values = {"name": name_of(row["opponent"]), "game": title_of(row["rules"])}
    texts = {
        "challenged": _("%(name)s challenged you to %(game)s", **values),
        "accepted": _("%(name)s accepted your challenge to %(game)s", **values),
        "draw_offered": _("%(name)s offers a draw in %(game)s", **values),
        "take_back_asked": _("%(name)s asks to take back a turn.", **values),
        "moved": _("%(name)s moved in %(game)s", **values),
    }
    if news["what"] == "declined":
        return _("%(name)s declined your challenge to %(game)s", **values)
    if news["what"] in texts and not row["outcome"]:
        return texts[news["what"]]
    return f"{values['name']} · {values['game']}: {standing_text(row)}"


def seconds_until(deadline_ms: float | None, now_ms: float) -> int:
    return max(0, math.ceil(((deadline_ms or 0) - now_ms) / 1000))


def rematch_text(rematch: Message, now_ms: float) -> str:
    values = {
        "name": name_of(rematch["opponent"]),
        "seconds": seconds_until(rematch["deadline"], now_ms),
    }
    if rematch.get("next_set"):
        return _("%(name)s is ready for the next set.", **values)
    mine, theirs = {
        "asked": (
            _("Waiting for %(name)s… %(seconds)s s", **values),
            _("%(name)s wants a rematch", **values),
        ),
        "declined": (_("You declined"), _("%(name)s declined", **values)),
        "withdrawn": (_("You withdrew your request"), _("%(name)s withdrew the request", **values)),
        "gone": (
            _("The request ended while you were offline"),
            _("%(name)s is back", **values)
            if rematch.get("back")
            else _("%(name)s is no longer here", **values),
        ),
        "elsewhere": (
            _("You moved on to another game"),
            _("%(name)s moved on to another game", **values),
        ),
        "unanswered": (_("You missed a rematch request"), _("%(name)s didn't answer", **values)),
        "closed": (_("This series is over."),) * 2,
        "restarted": (_("The server restarted, so the request was dropped"),) * 2,
    }.get(rematch["state"], ("", ""))
    return mine if rematch["by_me"] else theirs


def ban_text(ban: Message) -> str:
    reason = ban["reason"].get(spoken()) or ban["reason"].get("en") or ""
    if ban["until"] is None:
        end = _("The ban has no end date.")
    else:
        until = datetime.fromtimestamp(ban["until"] / 1000, UTC).astimezone()
        end = _("The ban ends: %(date)s.", date=until.strftime("%Y-%m-%d %H:%M"))
    banned = _("A moderator has banned you")
    return f"{banned}: {reason}. {end}"


def refusal_text(code: str) -> str:
    texts = {
        "already_asked": _("You can ask again after the next move."),
        "already_offered": _("You can offer a draw again after the next move."),
        "playing_live": _("Perfect doesn't play you while you are playing against a person."),
        "round_running": _(
            "Bots, hints and reviews are closed while your tournament's round is running."
        ),
        "no_engine": _("This site has no chess engine yet, so its bots can't play chess."),
        "already_playing": _("Finish the game you are in first."),
        "asking_too_often": _("Wait a minute before you ask again."),
        "bad_address": _("An address has 32 characters, each of them 0 to 9 or a to f."),
        "banned": _("A moderator has banned you"),
        "cannot_challenge": _("You can't challenge this player."),
        "cannot_meet": _("You can't challenge this player."),
        "challenger_busy": _("They are in another game with a clock. Try again after it."),
        "challenger_offline": _("They are offline. A game with a clock needs you both here."),
        "clock_full": _("They have an hour on their clock already."),
        "clock_running": _("Finish this game first: its clock is running."),
        "disconnected": _("No connection. Try again in a moment."),
        "game_off": _("This game is turned off on this site."),
        "strangers_off": _("This site has no games with strangers. Send a friend a link instead."),
        "game_over": _("The game is already over."),
        "illegal_move": _("That move isn't allowed."),
        "mesh_off": _(
            "To challenge a mesh player, first turn the mesh on in the site's Games tab, "
            "in a browser."
        ),
        "next_set_waits": _("The next set can't start yet."),
        "no_challenge": _("That challenge is no longer open."),
        "no_claim": _("There is no draw to claim now."),
        "no_match": _("The match is over."),
        "no_mesh": _("This site isn't on the mesh."),
        "no_offer": _("That offer is no longer open."),
        "no_request": _("That offer is no longer open."),
        "no_strangers": _("This player takes challenges only from people they have played."),
        "not_started": _("This game hasn't started"),
        "not_your_turn": _("It isn't your turn yet."),
        "nothing_to_take_back": _("There is no turn to take back."),
        "own_address": _("That is your own address."),
        "series_over": _("This series is over."),
        "stale_move": _("The board had changed, so that move wasn't played."),
        "superseded": _("The next game has started"),
        "too_fast": _("Not so fast. Wait a moment, then try again."),
        "too_late": _("The time for a rematch has passed."),
        "too_many_over_mesh": _("128 of your mesh challenges are already waiting for an answer."),
        "too_many_sent": _("You already have 16 challenges waiting on this player."),
        "too_many_waiting": _("This player has too many challenges waiting. Try again later."),
        "too_many_with_peer": _("16 challenges are already waiting between you and this player."),
    }
    return texts.get(code) or _("That didn't work. Try again.")
