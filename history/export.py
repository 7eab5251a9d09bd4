"""A player's games as JSON Lines. `mangala replay` reads each line as it is."""

import json
from collections.abc import AsyncIterator

from django.utils import translation

from history.models import Result
from live.database import in_thread
from players.models import Player

FORMAT = "mangala-games.1"
CHUNK = 200


async def export_lines(player: Player, bots: dict[str, str], language: str) -> AsyncIterator[str]:
    after = 0
    while True:
        text, after = await in_thread(_chunk, player, after, bots, language)
        if not text:
            return
        yield text


def _chunk(player: Player, after: int, bots: dict[str, str], language: str) -> tuple[str, int]:
    results = Result.objects.filter(player=player, pk__gt=after).order_by("pk")
    lines = []
    for result in results.select_related("game__player0", "game__player1", "game__series_entry")[
        :CHUNK
    ]:
        game, after = result.game, result.pk
        with translation.override(language):
            names = [each.shown_name(bots) for each in game.players if each]
        line = {
            "format": FORMAT,
            "id": game.id,
            "series": game.series_entry.series_id,
            "rules": game.rules_key,
            "kind": game.kind,
            "players": names,
            "my_seat": game.seat_of(player.pk),
            "side": game.starter,
            "moves": (" " if any(move[1:] for move in game.moves) else "").join(game.moves),
            "move_times": game.move_times,
            "time_control": game.time_control and str(game.time_control),
            "score": game.score,
            "ending": game.ending,
            "reason": game.reason,
            "winner": game.winner,
            "annulled": game.annulled,
            "started_at": game.started_at and game.started_at.isoformat(),
            "ended_at": game.ended_at and game.ended_at.isoformat(),
        }
        lines.append(json.dumps(line, ensure_ascii=False) + "\n")
    return "".join(lines), after
