"""A series as everyone sees it, and a player's rematches as they see them."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from typing import Any

from django.db.models import Count, F, Q, Sum
from django.utils import timezone

from games.models import Game
from games.rules.protocol import SEATS, Seat, other
from hosting.current import host
from live.feeds import Feed
from live.hub import hub
from live.prepared import prepared
from live.refusals import RefusedError
from live.wire import Message, epoch_ms
from players.actions import require_may_play
from series import requests, rows
from series.match_states import BOX_FIELDS, box_of, match_states, matches_of
from series.models import SeriesGame, recent_since

# More than the widest strip can show.
BOXES_SENT = 30
MATCHES_SENT = 6
# Hundreds would outgrow a socket's frame, and a later game has ended the chance of each anyway.
REMATCHES_SENT = 50
# This feed loads several times for each rematch, and the ORM's cost grows with the columns.
_REMATCH_COLUMNS = (
    *("rematch", "rematch_seat", "successor__previous"),
    *(f"game__{name}" for name in ("ending", "ended_at", "break_ends_at", "ready_seat")),
    *(
        f"game__player{seat}__{name}"
        for seat in SEATS
        for name in ("kind", "name", "bot_level", "online")
    ),
)


@prepared
def _games_of(series_ids: Collection[int]) -> Iterable[Mapping[str, Any]]:
    games: Iterable[Mapping[str, Any]] = (
        Game.objects.filter(in_series__series__in=series_ids)
        .order_by("in_series__number")
        .values(*BOX_FIELDS, "version", series=F("in_series__series"), match=F("in_series__match"))
    )
    return games


def series_states(series_ids: Collection[str]) -> dict[str, Message]:
    games: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
    for row in _games_of([*map(int, series_ids)]):
        games[str(row["series"])].append(dict(row))
    return {series_id: _series_state(each) for series_id, each in games.items()}


def _series_state(games: list[dict[str, Any]]) -> Message:
    counted = [game for game in games if game["ending"] != Game.Ending.ABORTED]
    boxes = [box_of(game, number) for number, game in enumerate(counted, start=1)]
    match_ids = sorted({game["match"] for game in games if game["match"]})[-MATCHES_SENT:]
    return {
        "type": "series",
        "version": len(games) + sum(game["version"] for game in games if game["ending"]),
        # Once true it stays true, so the strip never vanishes when a rematch is aborted.
        "has_rematch": bool(counted) and counted[0] is not games[-1],
        "score": [
            sum(game["winner"] == seat and not game["annulled"] for game in counted)
            for seat in SEATS
        ],
        "boxes": boxes[-BOXES_SENT:],
        "matches": list(match_states(match_ids).values()) if match_ids else [],
        "latest": {"game": games[-1]["id"], "live": not games[-1]["ending"]},
    }


@prepared
def _versions_of(series_ids: Collection[int]) -> Iterable[tuple[int, int]]:
    """The same sum as in `_series_state`: it rises with each start and each ending."""
    finished = Sum("game__version", filter=~Q(game__ending=""), default=0)
    series_games = SeriesGame.objects.filter(series__in=series_ids)
    return series_games.values_list("series").annotate(version=Count("pk") + finished)


def _series_versions(series_ids: Collection[str]) -> dict[str, int]:
    return {str(pk): version for pk, version in _versions_of([*map(int, series_ids)])}


@prepared
def _recent(player_ids: Collection[int], since: datetime) -> Iterable[SeriesGame]:
    return (
        SeriesGame.objects.ended_since(since, *player_ids)
        .select_related("game__player0", "game__player1", "successor")
        .only(*_REMATCH_COLUMNS)
    )


def rematch_states(player_ids: Collection[str], now: datetime) -> dict[str, Message]:
    series_games = _recent([*map(int, player_ids)], recent_since(now))
    found: dict[str, list[Message]] = {pk: [] for pk in player_ids}
    for series_game in sorted(series_games, key=lambda each: (each.game.ended_at, each.pk)):
        for seat, player_id in zip(SEATS, series_game.game.player_ids, strict=True):
            if str(player_id) in found:
                found[str(player_id)].append(_rematch_state(series_game, seat))
    return {
        pk: {"type": "rematches", "rematches": each[-REMATCHES_SENT:]} for pk, each in found.items()
    }


def _rematch_state(series_game: SeriesGame, seat: Seat) -> Message:
    request = (
        requests.find(series_game.pk) if series_game.rematch == SeriesGame.Rematch.ASKED else None
    )
    opponent = series_game.game.player_at(other(seat))
    they_went = series_game.rematch == SeriesGame.Rematch.GONE and series_game.rematch_seat != seat
    return {
        "game": series_game.pk,
        "opponent": opponent.view(),
        "state": series_game.rematch,
        "by_me": series_game.rematch_seat == seat,
        "back": they_went and opponent.online,
        "deadline": epoch_ms(request.deadline_at) if request else None,
        "askable_until": epoch_ms(series_game.askable_until),
        "next": series_game.successor.pk if hasattr(series_game, "successor") else None,
        **_asked_for_next_set(series_game.game, seat),
    }


def _asked_for_next_set(game: Game, seat: Seat) -> Message:
    """To a program that knows nothing of matches, this is a rematch request."""
    if game.ready_seat is None:
        return {"next_set": False}
    return {
        "next_set": True,
        "state": SeriesGame.Rematch.ASKED,
        "by_me": game.ready_seat == seat,
        "deadline": epoch_ms(game.break_ends_at),
    }


SERIES = Feed("series", series_states, _series_versions, poll_s=2, about="series")
REMATCHES = Feed(
    "rematches",
    lambda ids: rematch_states(ids, timezone.now()),
    poll_s=2,
    about="player",
    is_calm=lambda text: not json.loads(text)["rematches"],
)


def announce(*, game: Game) -> None:
    hub.touch(SERIES, [series_id for _, series_id in rows.series_of([game.pk])])
    hub.touch(REMATCHES, game.player_ids)


def page_data(game: Game, player_id: int | None) -> Message:
    """What a game's page needs to draw its series before the socket opens."""
    ((series_id, previous, next_game),) = rows.neighbours(game.pk)
    seated = game.seat_of(player_id) is not None
    mine = REMATCHES.load([str(player_id)])[str(player_id)]["rematches"] if seated else []
    (series,) = series_states([str(series_id)]).values()
    closed = seated and game.terms.at_leisure and not _may_meet(game)
    return {
        "series": series,
        "match": matches_of([game]).get(game.pk),
        "previous": previous,
        "next": next_game,
        "rematches": mine,
        "closed": closed,
        "game_off": game.rules_key in host().games_off,
    }


def _may_meet(game: Game) -> bool:
    try:
        require_may_play(*map(game.player_at, SEATS), now=timezone.now())
    except RefusedError:
        return False
    return True
