"""Times a player's history with 1,000 games and with 100,000, in one run, in a throwaway database.

Exits with 1 if a page's queries grow, or its time grows by more than half.
"""

import os
import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from typing import TYPE_CHECKING

import django

if TYPE_CHECKING:
    from players.models import Player

SIZES = (1_000, 100_000)
ROUNDS = 40
ALLOWED_RATIO = 1.5
GAMES_A_SERIES = 4


def make_veteran(games: int, rng: random.Random) -> "Player":
    """A player with this many games, in series of four, against an opponent for every twenty."""
    from django.utils import timezone

    from games.models import Game
    from history.models import Record, Result
    from players.actions import create_guest
    from players.models import Player
    from series.models import Series, SeriesGame

    me, now = create_guest(), timezone.now()
    opponents = Player.objects.bulk_create(
        Player(kind=Player.Kind.GUEST, username=f"guest:{me.pk}-{n}") for n in range(games // 20)
    )
    rows, series_games, results = [], [], []
    for series in Series.objects.bulk_create(Series() for _ in range(games // GAMES_A_SERIES)):
        opponent = rng.choice(opponents)
        for number in range(1, GAMES_A_SERIES + 1):
            winner = rng.randrange(2)
            game = Game(
                rules_key="mangala.1",
                kind=Game.Kind.LOBBY,
                status=Game.Status.FINISHED,
                ending=Game.Ending.RESIGNED,
                player0=me,
                player1=opponent,
                starter=0,
                winner=winner,
                score=[0, 0],
                position={"board": [4, 4, 4, 4, 4, 4, 0] * 2},
                created_at=now,
                turn_starts_at=now,
                ended_at=now,
            )
            rows.append(game)
            series_games.append(SeriesGame(game=game, series=series, number=number))
            verdict = "lost" if winner else "won"
            results.append(
                Result(
                    player=me,
                    opponent=opponent,
                    game=game,
                    rules_key=game.rules_key,
                    kind=game.kind,
                    verdict=verdict,
                )
            )
    Game.objects.bulk_create(rows, batch_size=2000)
    SeriesGame.objects.bulk_create(series_games, batch_size=2000)
    Result.objects.bulk_create(results, batch_size=2000)
    counts = Counter((who, result.verdict) for result in results for who in (None, result.opponent))
    latest = {who: result.pk for result in results for who in (None, result.opponent)}
    Record.objects.bulk_create(
        Record(player=me, opponent=who, won=counts[who, "won"], lost=counts[who, "lost"], latest=pk)
        for who, pk in latest.items()
    )
    return me


def measure(player: "Player") -> dict[str, tuple[float, int]]:
    """Median milliseconds and queries, by page."""
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from history.models import Result
    from hosting import current

    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("ANALYZE")  # as its autovacuum would have
    current.hold()  # as a server does
    own, stranger = Client(), Client()
    own.force_login(player)
    old = Result.objects.filter(player=player).order_by("pk")[100]
    pages = {
        "history": (own, "/history/"),
        "oldest pages": (own, f"/history/?before={old.pk}"),
        "wins": (own, "/history/?verdict=won"),
        "no match": (own, "/history/?kind=bot&verdict=drawn"),
        "one game": (own, "/history/?rules=mangala.1&verdict=won"),
        "a game never played": (own, "/history/?rules=chess.1&kind=lobby"),
        "one opponent": (own, f"/history/?opponent={old.opponent_id}&verdict=won"),
        "public profile": (stranger, player.get_absolute_url()),
    }
    found = {}
    for name, (client, path) in pages.items():
        with CaptureQueriesContext(connection) as captured:
            assert client.get(path).status_code == 200
            queries = len(captured)
        times = []
        for _ in range(ROUNDS):
            began = time.perf_counter()
            client.get(path)
            times.append((time.perf_counter() - began) * 1000)
        found[name] = statistics.median(times), queries
    return found


def main() -> int:
    from django.db import connection

    name = connection.settings_dict["NAME"]
    connection.settings_dict["TEST"]["NAME"] = f"{name}_bench"
    connection.creation.create_test_db(verbosity=0, serialize=False)
    try:
        rng = random.Random(1)
        small, large = (measure(make_veteran(size, rng)) for size in SIZES)
    finally:
        connection.creation.destroy_test_db(name, verbosity=0)
    print(f"{connection.vendor}: {SIZES[0]:,} games, then {SIZES[1]:,}")
    flat = True
    for page, (few_ms, few_queries) in small.items():
        many_ms, many_queries = large[page]
        ratio = many_ms / few_ms
        flat = flat and ratio <= ALLOWED_RATIO and many_queries == few_queries
        timing = f"{few_ms:6.1f} ms {many_ms:6.1f} ms  x{ratio:.2f}"
        print(f"{page:20} {timing}  queries {few_queries}, {many_queries}")
    return 0 if flat else 1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            MANGALA_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="mangala_site.settings", REDIS_URL=""
        )
        django.setup()
        sys.exit(main())
