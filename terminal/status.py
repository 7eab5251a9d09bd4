"""What the lines around a board say."""

import math

from rich.text import Text

from terminal import matches, palette, words
from terminal.boards.board import Board
from terminal.game import Game
from terminal.language import gettext as _
from terminal.session import Session
from terminal.wire import Message


def title(session: Session, game: Game) -> str:
    text = words.title_of(game.state["rules"], game.time_control)
    text += " · " + _("Rated") if game.state.get("rated") else ""
    return text + words.place_in_match(game.state, begun=session.match is not None)


def seat_line(session: Session, game: Game, board: Board | None, seat: int, width: int) -> Text:
    seated = game.state["seats"][seat]
    to_move = game.state["turn"] == seat
    side = board.side_name(seat) if board and game.has_begun else ""
    facts = Text(f" {side}" if side else "", palette.SEATS[seat])
    if seated and seated["offline"]:
        facts.append(" · " + _("offline"), palette.ATTENTION)
    # Until the site has a new move, the report is about the one before it.
    delivery = session.delivery if seat == game.seat and game.id not in session.unsent else None
    if delivery and (fared := delivery.status_text()):
        facts.append(f" · {fared}", palette.SOFT)
    remaining_ms = game.remaining_ms(seat, session.connection.now_ms())
    clock = ""
    if remaining_ms is not None:
        minutes, seconds = divmod(math.ceil(remaining_ms / 1000), 60)
        clock = f" {minutes}:{seconds:02} "

    name = Text(words.name_of(seated and seated["player"]), palette.SEATS[seat])
    rating = f" {words.rating_text(found)}" if (found := session.ratings[seat]) else ""
    name.truncate(max(1, width - 3 - facts.cell_len - len(rating + clock)), overflow="ellipsis")
    line = Text.assemble(("▶ " if to_move else "  ", palette.ATTENTION), name)
    line.append(rating, palette.SOFT)
    line.append(" ·" if side else "", palette.SOFT).append_text(facts)
    line.truncate(width - len(clock), pad=True)
    return line.append(clock, "bold reverse" if to_move else palette.SOFT)


def series_line(series: Message | None, game: Game, width: int) -> Text:
    """The score, then a box for each of as many of the latest games as fit."""
    if not (series and series["has_rematch"]):
        return Text()
    mine, theirs = series["score"][game.seat], series["score"][1 - game.seat]
    name = Text(game.opponent_name)
    name.truncate(max(1, width // 3), overflow="ellipsis")
    line = Text.assemble(_("You"), (f" {mine} – {theirs} ", palette.STRONG), name, " ")
    boxes = [_box(box, game.seat) for box in series["boxes"]]
    total = series["boxes"][-1]["number"]
    while True:
        earlier = [Text(f"+{total - len(boxes)}", palette.SOFT)] if total > len(boxes) else []
        strip = Text("").join([*earlier, *boxes])
        if line.cell_len + strip.cell_len <= width or not boxes:
            return line + strip
        del boxes[0]


def match_line(match: Message, game: Game, width: int) -> Text:
    """The score, then a box for every set. Stones are left out where they don't fit."""
    score = Text(f" {words.score_text(match['score'], game.seat, ' – ')} ", palette.STRONG)
    name = Text(game.opponent_name)
    name.truncate(max(1, width // 4), overflow="ellipsis")
    coming = Text("[ ]" * (match["sets"] - len(match["boxes"])), palette.SOFT)
    for changes in ({}, {"score": None}):
        boxes = [_box(box | changes, game.seat) for box in match["boxes"]]
        line = Text.assemble(_("You"), score, name, " ", *boxes, coming)
        if line.cell_len <= width:
            break
    return line


def _box(box: Message, seat: int) -> Text:
    if not box["ending"]:
        return Text("[" + _("Now") + "]", palette.KEY)
    if box["annulled"] or box["ending"] in ("expired", "aborted"):
        return Text("[×]", palette.SOFT)
    stones = f" {box['score'][seat]}–{box['score'][1 - seat]}" if box["score"] else ""
    if box["winner"] is None:
        return Text(f"[={stones}]", palette.SOFT)
    return Text(f"[{'✓' if box['winner'] == seat else '✗'}{stones}]", palette.SEATS[box["winner"]])


def status_lines(session: Session, game: Game, board: Board | None) -> list[Text]:
    """The most pressing comes first, since a small terminal may cut the last."""
    if game.state["status"] == "waiting":
        lines = _waiting(session, game)
    elif game.state["outcome"]:
        lines = _ended(session, game)
    elif board:
        lines = [_pressing(session, game, board) or _turn(game, board), _own_offer(game)]
    else:
        lines = []
    if match := session.match:
        lines = _with_match(lines, match, game, session.connection.now_ms())
    if delivery := session.delivery:
        remark = Text(delivery.remark_text(), palette.ATTENTION)
        if failure := delivery.failure_text():
            lines = [Text(failure, palette.ATTENTION), remark, *lines]
        elif difference := delivery.difference_text():
            lines.insert(1, Text(difference, palette.ATTENTION))
        elif not game.state["outcome"]:
            lines.append(remark)
    if board and game.state["effects"]:
        lines.append(Text(board.commentary(), palette.SOFT))
    return [line for line in lines if line]


def _with_match(lines: list[Text], match: Message, game: Game, now_ms: float) -> list[Text]:
    annulled = any(box["annulled"] for box in match["boxes"])
    return [
        Text(matches.progress_text(match, game, now_ms), palette.ATTENTION),
        *lines,
        Text(matches.match_point_text(match, game), palette.SOFT),
        Text(_("An annulled set is left out of the score.") if annulled else "", palette.SOFT),
    ]


def latest_moves(board: Board, width: int) -> Text:
    """As many as fit on one line."""
    entries = board.move_list()
    line = entries.pop()
    while entries and len(entries[-1]) + len(line) + len("…   ") <= width:
        line = f"{entries.pop()}  {line}"
    return Text(f"… {line}" if entries else line, palette.SOFT)


def _waiting(session: Session, game: Game) -> list[Text]:
    if game.opponent is None:
        return [
            Text(_("Send this link to a friend:")),
            Text(session.site.link_to(game.id), palette.KEY),
        ]
    if game.time_control:
        terms = _("It starts at once, so you must both be online.")
    elif game.over_mesh and game.state["rules"] == "ttt.1":
        terms = _("You each have a day for every move.")
    else:
        terms = _("You each have a week for every move.")
    name = game.opponent_name
    rematch = any(row["id"] == game.id and row["rematch"] for row in session.rows)
    if game.state["challenger"] == game.seat:
        first = Text(_("Waiting for %(name)s to answer", name=name))
    elif rematch:
        first = Text(_("%(name)s wants a rematch", name=name), palette.ATTENTION)
    else:
        first = Text(_("%(name)s challenged you", name=name), palette.ATTENTION)
    return [first, Text(_extra_time(game), palette.ATTENTION), Text(terms, palette.SOFT)]


def _extra_time(game: Game) -> str:
    extra_ms = (game.state["clock"] or {}).get("extra_ms", [0, 0])
    if extra_ms[game.seat]:
        return _("You get twice the time")
    return _("Your opponent gets twice the time") if any(extra_ms) else ""


def _ended(session: Session, game: Game) -> list[Text]:
    outcome, rematch = game.state["outcome"], session.rematches.get(game.id)
    result = words.result_text(outcome, game.seat)
    if (score := game.state["score"]) and game.ply:
        result += f" · {score[game.seat]}–{score[1 - game.seat]}"
    why = words.reason_text(outcome["reason"] or outcome["ending"])
    if outcome["note"]:
        why = _("A moderator wrote: %(note)s", note=outcome["note"])
    elif outcome["reason"] == "disconnected":
        gone = _("%(name)s was offline for too long.", name=game.opponent_name)
        why = gone if outcome["winner"] == game.seat else _("You were offline for too long.")
    elif outcome["reason"] == "no_show":
        away = _("%(name)s didn't show up for a set.", name=game.opponent_name)
        why = away if outcome["winner"] == game.seat else _("You didn't show up for a set.")
    elif outcome["ending"] == "left":
        left = _("%(name)s left the game.", name=game.opponent_name)
        why = left if outcome["winner"] == game.seat else _("The game ended without you.")
    asking = ""
    if rematch and not rematch.get("next_set"):
        asking = words.rematch_text(rematch, session.connection.now_ms())
    if game.take_backs:
        why = " ".join([why, _("Turns were taken back.")]).strip()
    return [Text(result, palette.STRONG), Text(asking, palette.ATTENTION), Text(why)]


def _pressing(session: Session, game: Game, board: Board) -> Text:
    if unsent := session.unsent.get(game.id):
        move = board.move_name(unsent.move)
        if unsent.failed:
            return Text(_("Sending your move failed: %(move)s.", move=move), palette.ATTENTION)
        return Text(_("Sending your move: %(move)s…", move=move))
    deadline = game.state["deadline"] or {"kind": None, "at": None}
    seconds = words.seconds_until(deadline["at"], session.connection.now_ms())
    values = {"name": game.opponent_name, "seconds": seconds}
    if game.draw_offered_to_me:
        text = _("%(name)s offers a draw.", **values)
    elif game.take_back_asked_of_me:
        text = _("%(name)s asks to take back a turn.", **values)
    elif deadline["kind"] == "first_move" and game.my_turn:
        text = _("Make your move within %(seconds)s s.", **values)
    elif deadline["kind"] == "first_move":
        text = _("%(name)s has %(seconds)s s to begin.", **values)
    elif deadline["kind"] == "absence" and not game.my_turn:
        text = _("%(name)s is offline and has %(seconds)s s to come back.", **values)
    else:
        text = ""
    return Text(text, palette.ATTENTION)


def _turn(game: Game, board: Board) -> Text:
    if game.my_turn:
        return Text.assemble((_("Your move") + ". ", palette.ATTENTION), board.prompt())
    return Text(_("%(name)s is to move.", name=game.opponent_name))


def _own_offer(game: Game) -> Text:
    offer = game.state["draw_offer"]
    if game.state["claim"]:
        return Text(words.reason_text(game.state["claim"]))
    if (asked := game.take_back) and asked["asked_by"] == game.seat:
        declined = _("Your take-back was declined.")
        return Text(_("You asked to take your turn back.") if asked["open"] else declined)
    if not offer or offer["seat"] != game.seat:
        return Text()
    return Text(_("You offered a draw.") if offer["open"] else _("Your draw offer was declined."))
