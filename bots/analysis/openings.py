"""The opening explorer: which early moves people play on this site, and how they score."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from django.core.cache import cache
from django.db.models import Count, Q

from bots.models import OpeningMove
from games.models import Game
from games.positions import position_key
from games.rules.mangala import MANGALA
from games.rules.protocol import Json
from live import statements

PLIES = 8
# Counting this many takes milliseconds, and one more game changes no figure that is shown.
MANY_GAMES, MANY_KEPT_S = 2000, 300


def opening_moves(
    moves: Sequence[str], starter: int, winner: int | None, bot_seat: int | None
) -> Iterator[dict[str, str | int]]:
    """The fields of a game's rows. A bot's moves are left out."""
    for key, side, pit in _opening(tuple(moves[:PLIES])):
        if (seat := side ^ starter) != bot_seat:
            result = 0 if winner is None else 1 if winner == seat else -1
            yield {"position_key": key, "pit": pit, "result": result}


@lru_cache(maxsize=1024)
def _opening(moves: tuple[str, ...]) -> Sequence[tuple[str, int, int]]:
    position, found = MANGALA.start(0), []
    for move in moves:
        found.append((position_key(position), position.side or 0, int(move)))
        position = MANGALA.play(position, move).position
    return found


def file_opening(*, game: Game) -> None:
    if game.rules_key == MANGALA.key and game.result_stands and game.counts_in_records:
        rows = opening_moves(game.moves, game.starter, game.winner, game.terms.bot_seat)
        statements.insert([OpeningMove(game_id=game.pk, **row) for row in rows])


def follow_annulment(*, game: Game) -> None:
    OpeningMove.objects.filter(game=game).delete()
    file_opening(game=game)


def played_from(key: str) -> list[Json]:
    """For each pit that was played, how its player fared."""
    if counted := cache.get(f"openings.1:{key}"):
        return list(counted)
    results = {"won": 1, "drawn": 0, "lost": -1}
    counts = {name: Count("result", filter=Q(result=result)) for name, result in results.items()}
    rows = OpeningMove.objects.filter(position_key=key).values("pit").annotate(**counts)
    played: list[Json] = [dict(row) for row in rows.order_by("pit")]
    if sum(row[name] for row in played for name in results) >= MANY_GAMES:
        cache.set(f"openings.1:{key}", played, MANY_KEPT_S)
    return played
