"""What sockets can follow."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Case, Q, When
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.models import Game, Search
from games.queries import GameQuerySet
from games.state import game_state, game_summary
from hosting.current import host
from live import processes
from live.feeds import Feed, always
from live.prepared import prepared
from live.wire import Message, encode, epoch_ms
from players.models import Player

LISTED_LIVE = 24
LISTED_FINISHED = 6
NOTABLE_AMONG = 100
# An unclocked game may rest for days; it is not something to watch meanwhile.
LISTED_FOR = timedelta(minutes=15)
PEOPLE_FIRST = Case(When(stored_terms__bot_seat=None, then=0), default=1)
_PLAYING_COLUMNS = ("pk", "initial_ms", "paused", "player0", "player1")
_NOT_PLAYING = {"type": "playing", "game": None, "unclocked": None, "between_sets": None}


@prepared
def _with_players(ids: Collection[str]) -> Iterable[Game]:
    return Game.objects.filter(pk__in=ids).with_players()


@prepared
def _versions(ids: Collection[str]) -> Iterable[tuple[str, int]]:
    return Game.objects.filter(pk__in=ids).values_list("pk", "version")


def _games(ids: Collection[str]) -> dict[str, Message]:
    return {game.id: game_state(game) for game in _with_players(ids)}


def _spectators(ids: Collection[str]) -> dict[str, Message]:
    counts = [facts.get("spectators", {}) for facts in processes.reports()]
    return {
        pk: {"type": "spectators", "game": pk, "count": sum(each.get(pk, 0) for each in counts)}
        for pk in ids
    }


@prepared
def _under_way(player_ids: Collection[int], joined_since: datetime) -> Iterable[tuple[Any, ...]]:
    # A friend may take up an invitation without a clock while its host is on another page.
    just_joined = Q(stored_terms__at_leisure=False, stored_terms__listed=False, both_moved=False)
    just_joined &= Q(started_at__gt=joined_since)
    games = Game.objects.active().played_by(*player_ids).order_by("started_at")
    return games.filter(Q(initial_ms__isnull=False) | just_joined).values_list(*_PLAYING_COLUMNS)


@prepared
def _timed_breaks() -> Iterable[tuple[Any, ...]]:
    """They last seconds, so there are few in all."""
    return Game.objects.in_break().clocked().values_list(*_PLAYING_COLUMNS)


@prepared
def _roaming_searches(player_ids: Collection[int]) -> Iterable[Search]:
    return Search.objects.filter(player__in=player_ids, roams=True)


def _playing(player_ids: Collection[str]) -> dict[str, Message]:
    ids = [*map(int, player_ids)]
    found: dict[str, Message] = {pk: dict(_NOT_PLAYING) for pk in player_ids}
    under_way = _under_way(ids, timezone.now() - LISTED_FOR)
    for rows, clocked in ((under_way, "game"), (_timed_breaks(), "between_sets")):
        for game_id, initial_ms, paused, *seated in rows:
            name = "paused" if paused else "unclocked" if initial_ms is None else clocked
            for player_id in found.keys() & map(str, seated):
                found[player_id][name] = game_id
    for search in _roaming_searches(ids):
        found[str(search.player_id)]["search"] = _search(search)
    return found


def _search(search: Search) -> Message:
    offered = search.offered_id and Player.objects.filter(pk=search.offered_id).first()
    offer = {"answer_by": epoch_ms(search.answer_by), "confirmed": search.confirmed}
    return {
        "time_control": search.time_control,
        "since": epoch_ms(search.began_at),
        "offer": offer | {"opponent": offered.view()} if offered else None,
    }


def _waiting() -> list[Message]:
    """Whoever has waited longest at each clock. Two at one clock are paired within seconds."""
    free = Search.objects.filter(alive_until__gt=timezone.now(), offered_id=None)
    longest: dict[str, Player] = {}
    for search in free.select_related("player").order_by("began_at")[:LISTED_LIVE]:
        longest.setdefault(search.time_control, search.player)
    named = host().public_lists
    return [
        {"time_control": clock, "player": each.view() if named and not each.is_pupil else None}
        for clock, each in longest.items()
    ]


def _moving() -> GameQuerySet:
    games = Game.objects.active().alias(active_at=Coalesce("moved_at", "started_at"))
    return games.filter(active_at__gt=timezone.now() - LISTED_FOR)


def _playing_count() -> int:
    """People who are online and in a game that is moving, whether it is listed or not."""
    moving = _moving()
    seated = Q(pk__in=moving.values("player0")) | Q(pk__in=moving.values("player1"))
    return Player.objects.filter(seated, online=True).count()


def listing() -> Message:
    games = Game.objects.with_terms(listed=True).with_players()
    live = _moving().with_terms(listed=True).with_players()
    if not host().public_lists:
        games = live = games.none()
    finished = games.filter(status=Game.Status.FINISHED, both_moved=True).order_by("-ended_at")
    shown = list(live.order_by(PEOPLE_FIRST, "-started_at")[:LISTED_LIVE])
    return {
        "type": "listing",
        "live_count": live.count(),
        "playing_count": _playing_count(),
        "waiting": _waiting(),
        "live": [game_summary(game) for game in shown],
        "finished": [game_summary(game) for game in finished[:LISTED_FINISHED]],
        "notable": [] if shown else [game_summary(game) for game in _notable(finished)],
    }


def _notable(finished: GameQuerySet) -> list[Game]:
    """Of the latest games that were played out: those between people first, then the closest."""
    latest = finished.filter(ending=Game.Ending.PLAYED_OUT, annulled=False)[:NOTABLE_AMONG]
    rows = latest.annotate(rank=PEOPLE_FIRST).values_list("rank", "score", "pk")
    best = sorted(rows, key=lambda row: (row[0], abs(row[1][0] - row[1][1]) if row[1] else 0))
    ids = [pk for _, _, pk in best[:LISTED_FINISHED]]
    return sorted(finished.filter(pk__in=ids), key=lambda game: ids.index(game.pk))


# A clock runs while a lost move goes unnoticed, so no game waits for its share of the polls.
GAME = Feed("game", _games, lambda ids: dict(_versions(ids)), poll_all=True, about="game")
SPECTATORS = Feed("spectators", _spectators)
PLAYING = Feed("playing", _playing, poll_s=2, about="player", is_calm=encode(_NOT_PLAYING).__eq__)
LISTING = Feed("listing", lambda keys: dict.fromkeys(keys, listing()), poll_s=2, is_calm=always)
