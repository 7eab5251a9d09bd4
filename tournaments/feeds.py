"""What sockets can follow of an event. None of it has a name in it."""

from collections.abc import Collection, Iterable

from django.db.models import Max, Q

from games.models import Game
from live.feeds import Feed
from live.prepared import prepared
from live.wire import Message
from tournaments.models import Pairing, Round, Tournament


def _tournaments(ids: Collection[str]) -> dict[str, Message]:
    started = Max("rounds__number", filter=Q(rounds__status=Round.Status.STARTED), default=0)
    rows = Tournament.objects.filter(pk__in=map(int, ids)).annotate(round=started)
    return {
        str(row.pop("pk")): {"type": "tournament", **row}
        for row in map(dict, rows.values("pk", "version", "state", "round", "paused", "closed"))
    }


def _versions(ids: Collection[str]) -> dict[str, int]:
    rows = Tournament.objects.filter(pk__in=map(int, ids)).values_list("pk", "version")
    return {str(pk): version for pk, version in rows}


def seat_key(tournament_id: int, player_id: int | None) -> str:
    return f"{player_id}:{tournament_id}"


@prepared
def _boards_of(player_ids: Collection[int]) -> Iterable[tuple[str, int, int, int]]:
    games = Game.objects.active().played_by(*player_ids).filter(paused=False, pairing__result="")
    return games.values_list("pk", "pairing__round__tournament", "player0", "player1")


def _seats(keys: Collection[str]) -> dict[str, Message]:
    """The game that a player should be at now."""
    player_ids = [int(key.partition(":")[0]) for key in keys]
    found = dict.fromkeys(keys)
    for game_id, tournament_id, *seated in _boards_of(player_ids):
        for key in found.keys() & {seat_key(tournament_id, player_id) for player_id in seated}:
            found[key] = game_id
    return {key: {"type": "tournament_seat", "game": game_id} for key, game_id in found.items()}


def _boards(ids: Collection[str]) -> dict[str, Message]:
    found: dict[str, Message] = {pk: {"type": "boards", "boards": {}} for pk in ids}
    for pk, message in found.items():
        latest = Round.objects.filter(tournament=int(pk), status=Round.Status.STARTED).order_by(
            "-number"
        )
        on_screens = Pairing.objects.filter(round__in=latest[:1], game__isnull=False)
        columns = ("id", "rules_key", "position", "starter", "turn")
        for pairing_id, game_id, rules, position, starter, turn in on_screens.values_list(
            "pk", *(f"game__{name}" for name in columns)
        ).order_by("pk"):
            board = {"rules": rules, "position": position, "starter": starter, "seat": 0}
            message["boards"][pairing_id] = board | {"game": game_id, "turn": turn}
    return found


TOURNAMENT = Feed("tournament", _tournaments, _versions, about="tournament")
SEAT = Feed("tournament_seat", _seats, poll_s=2, about="player")
# Polled, so that no move has to announce it.
BOARDS = Feed("tournament_boards", _boards)
