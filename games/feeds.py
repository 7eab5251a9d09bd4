"""What sockets can follow."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.models import Game
from games.state import game_state, game_summary
from live import processes
from live.feeds import Feed
from live.rows import Rows
from live.wire import Message

GAME_ROWS = Rows(Game)

LISTED_LIVE = 24
LISTED_FINISHED = 6
# An unclocked game may rest for days; it is not something to watch meanwhile.
LISTED_FOR = timedelta(minutes=15)


def _games(ids: Collection[str]) -> dict[str, Message]:
    return {game.id: game_state(game) for game in Game.objects.filter(pk__in=ids).with_players()}


def _game_versions(ids: Collection[str]) -> dict[str, int]:
    return GAME_ROWS.column("version", ids)


def _spectators(ids: Collection[str]) -> dict[str, Message]:
    counts = [facts.get("spectators", {}) for facts in processes.reports()]
    return {
        pk: {"type": "spectators", "game": pk, "count": sum(each.get(pk, 0) for each in counts)}
        for pk in ids
    }


def _playing(player_ids: Collection[str]) -> dict[str, Message]:
    # A friend may take up an invitation without a clock while its host is on another page.
    just_joined = Q(
        kind=Game.Kind.FRIEND, both_moved=False, started_at__gt=timezone.now() - LISTED_FOR
    )
    games = Game.objects.active().played_by(*map(int, player_ids)).order_by("started_at")
    rows = games.filter(Q(initial_ms__isnull=False) | just_joined)
    found = {pk: {"type": "playing", "game": None, "unclocked": None} for pk in player_ids}
    for game_id, initial_ms, *seated in rows.values_list("pk", "initial_ms", "player0", "player1"):
        for player_id in found.keys() & map(str, seated):
            found[player_id]["unclocked" if initial_ms is None else "game"] = game_id
    return found


def listing() -> Message:
    games = Game.objects.listed().with_players()
    live = (
        games.active()
        .alias(active_at=Coalesce("moved_at", "started_at"))
        .filter(active_at__gt=timezone.now() - LISTED_FOR)
    )
    finished = games.filter(status=Game.Status.FINISHED, both_moved=True).order_by("-ended_at")
    # "lobby" sorts after "bot": people against people come first.
    shown = live.order_by("-kind", "-started_at")[:LISTED_LIVE]
    return {
        "type": "listing",
        "live_count": live.count(),
        "live": [game_summary(game) for game in shown],
        "finished": [game_summary(game) for game in finished[:LISTED_FINISHED]],
    }


# A clock runs while a lost move goes unnoticed, so no game waits for its share of the polls.
GAME = Feed("game", _games, _game_versions, poll_all=True)
SPECTATORS = Feed("spectators", _spectators)
PLAYING = Feed("playing", _playing, poll_s=2)
LISTING = Feed("listing", lambda keys: dict.fromkeys(keys, listing()), poll_s=2)
FEEDS = (GAME, SPECTATORS, PLAYING, LISTING)
