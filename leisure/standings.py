"""What a game's state means to each of its players."""

from games.models import Game
from games.rules.protocol import Seat
from leisure.models import Stage, Standing

STAGES: dict[str, Stage] = {
    Game.Status.WAITING: Stage.PENDING,
    Game.Status.ACTIVE: Stage.ACTIVE,
    Game.Status.FINISHED: Stage.COMPLETED,
}


def standing_of(game: Game, seat: Seat) -> Standing:
    if game.status == Game.Status.FINISHED:
        return Standing.OVER
    if game.status == Game.Status.WAITING:
        if game.challenger is None:
            return Standing.INVITING
        return Standing.CHALLENGING if game.challenger == seat else Standing.CHALLENGED
    if game.is_quick:
        return Standing.LIVE
    if game.draw_offer_open and game.draw_offered_by != seat:
        return Standing.DRAW_OFFERED
    return Standing.YOUR_MOVE if game.turn == seat else Standing.THEIR_MOVE


def news_of(game: Game, seat: Seat, *, before: str, moved: bool) -> str:
    """What to tell this seat of a change from the standing `before`, if it was not their doing."""
    after = standing_of(game, seat)
    if game.kind == Game.Kind.BOT or before == Standing.LIVE:
        return ""
    if after == Standing.CHALLENGED:
        return "challenged"
    if before in (Standing.CHALLENGING, Standing.INVITING):
        if game.status == Game.Status.ACTIVE:
            return "accepted"
        return "declined" if game.ending == Game.Ending.DECLINED else ""
    if after == Standing.DRAW_OFFERED:
        return "draw_offered"
    if moved:
        # Of a turn with several moves in it, only the last is news.
        theirs = before == Standing.THEIR_MOVE or (
            before == Standing.DRAW_OFFERED and _last_mover(game) != seat
        )
        return "moved" if theirs and after != Standing.THEIR_MOVE else ""
    resigned = game.ending in (Game.Ending.RESIGNED, Game.Ending.LEFT) and game.winner == seat
    agreed = game.ending == Game.Ending.DRAW_AGREED and before != Standing.DRAW_OFFERED
    return "ended" if resigned or agreed or game.ending == Game.Ending.DRAW_CLAIMED else ""


def _last_mover(game: Game) -> int:
    return int(game.last_played().effects[0].view()["seat"])
