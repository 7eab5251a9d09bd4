"""A player's games as JSON Lines. `mangala replay` reads each line as it is."""

import json
from collections.abc import AsyncIterator
from typing import Any

from asgiref.sync import sync_to_async
from django.db import close_old_connections
from django.utils import translation

from games.models import Game
from history.models import Result
from live.database import in_thread
from live.wire import Message
from players.models import Player
from series.match_states import matches_of, summary_of

FORMAT = "mangala-games.1"
CHUNK = 100


async def export_lines(player: Player, bots: dict[str, str], language: str) -> AsyncIterator[str]:
    """Finished games as they ended, then running ones. One that ends meanwhile comes once."""
    # The request's own connection would stay out of the pool for as long as the reader takes.
    await sync_to_async(close_old_connections)()
    running, after = await in_thread(_running, player), 0
    while finished := await in_thread(_finished, player, after):
        after = max(finished.values())
        ids = [game_id for game_id in finished if game_id not in running]
        yield await in_thread(_lines, ids, player, bots, language)
    for start in range(0, len(running), CHUNK):
        yield await in_thread(_lines, running[start : start + CHUNK], player, bots, language)


def _running(player: Player) -> list[str]:
    games = Game.objects.active().played_by(player.pk).order_by("started_at")
    return list(games.values_list("pk", flat=True))


def _finished(player: Player, after: int) -> dict[str, int]:
    """The next games' ids, each with its result's."""
    results = Result.objects.filter(player=player, pk__gt=after).order_by("pk")
    return dict(results.values_list("game", "pk")[:CHUNK])


def _lines(ids: list[str], player: Player, bots: dict[str, str], language: str) -> str:
    # Not `select_related`: a game and its place would point at each other, and so stay in memory
    # until a full garbage collection, which a server puts off.
    series = dict(Game.objects.filter(pk__in=ids).values_list("pk", "in_series__series"))
    games = Game.objects.with_players().in_bulk(ids)
    matches = matches_of(games.values())
    with translation.override(language):
        lines = (_line(games[pk], series[pk], matches.get(pk), player, bots) for pk in ids)
        return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)


def _line(
    game: Game, series_id: int, match: Message | None, player: Player, bots: dict[str, str]
) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "id": game.id,
        "series": series_id,
        "sets": game.terms.sets,
        "set": game.terms.set_number,
        "match": summary_of(match),
        "rules": game.rules_key,
        "kind": game.kind,
        "status": game.status,
        "players": [each.shown_name(bots) for each in game.players if each],
        "my_seat": game.seat_of(player.pk),
        **({"board": game.set_up.board} if game.set_up else {}),
        "side": game.starter,
        "moves": (" " if any(move[1:] for move in game.moves) else "").join(game.moves),
        "move_times": game.move_times,
        "time_control": game.time_control and str(game.time_control),
        "extra_ms": game.time_control and game.time_control.extra_ms,
        "take_backs": game.take_backs,
        "score": game.score,
        "ending": game.ending,
        "reason": game.reason,
        "winner": game.winner,
        "annulled": game.annulled,
        "started_at": game.started_at and game.started_at.isoformat(),
        "ended_at": game.ended_at and game.ended_at.isoformat(),
    }
