"""What a game's state means to each of its players."""

from games.models import Game
from games.rules.protocol import Seat
from leisure.models import ListStage, Situation

_STAGES: dict[str, ListStage] = {
    Game.Status.WAITING: ListStage.PENDING,
    Game.Status.ACTIVE: ListStage.ACTIVE,
    Game.Status.FINISHED: ListStage.COMPLETED,
}


def _waits_for_next_set(game: Game) -> bool:
    return game.break_ends_at is not None and not game.terms.next_set_starts_itself


def stage_of(game: Game) -> ListStage:
    return ListStage.ACTIVE if _waits_for_next_set(game) else _STAGES[game.status]


def situation_of(game: Game, seat: Seat) -> Situation:
    if _waits_for_next_set(game):
        return Situation.READY if game.ready_seat == seat else Situation.NEXT_SET
    if game.status == Game.Status.FINISHED:
        return Situation.OVER
    if game.status == Game.Status.WAITING:
        if game.challenger is None:
            return Situation.INVITING
        return Situation.CHALLENGING if game.challenger == seat else Situation.CHALLENGED
    if not game.terms.lists_show_turn:
        return Situation.LIVE
    if game.draw_offer_open and game.draw_offered_by != seat:
        return Situation.DRAW_OFFERED
    return Situation.YOUR_MOVE if game.turn == seat else Situation.THEIR_MOVE


def is_asked_to_take_back(game: Game, seat: Seat) -> bool:
    return game.take_back_open and game.take_back_asked_by != seat


def news_of(game: Game, seat: Seat, *, before: str, plies: int) -> str:
    """What to tell this seat of a change since `before` and `plies`, if it was not their doing."""
    after = situation_of(game, seat)
    if game.terms.bot_seat is not None or before == Situation.LIVE or len(game.moves) < plies:
        return ""
    if after == Situation.CHALLENGED:
        return "challenged"
    if before in (Situation.CHALLENGING, Situation.INVITING):
        if game.status == Game.Status.ACTIVE:
            return "accepted"
        return "declined" if game.ending == Game.Ending.DECLINED else ""
    if after == Situation.DRAW_OFFERED and before != after:
        return "draw_offered"
    if is_asked_to_take_back(game, seat):
        return "take_back_asked"
    if len(game.moves) > plies:
        # Of a turn with several moves in it, only the last is news.
        theirs = before == Situation.THEIR_MOVE or (
            before == Situation.DRAW_OFFERED and _last_mover(game) != seat
        )
        return "moved" if theirs and after != Situation.THEIR_MOVE else ""
    resigned = game.ending in (Game.Ending.RESIGNED, Game.Ending.LEFT) and game.winner == seat
    agreed = game.ending == Game.Ending.DRAW_AGREED and before != Situation.DRAW_OFFERED
    return "ended" if resigned or agreed or game.ending == Game.Ending.DRAW_CLAIMED else ""


def _last_mover(game: Game) -> int:
    return int(game.last_played().effects[0].view()["seat"])
