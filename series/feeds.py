"""A series as everyone sees it, and a player's rematches as they see them."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.db.models import Count, F, Q, Sum
from django.utils import timezone

from games.models import Game
from games.rules.protocol import SEATS, Seat, other
from live.feeds import Feed
from live.rows import Rows
from live.wire import Message, epoch_ms
from series import requests
from series.models import Entry

ENTRY_ROWS = Rows(Entry)

# More than the widest strip can show.
BOXES_SENT = 30


def series_states(series_ids: Collection[str]) -> dict[str, Message]:
    fields = ("id", "version", "starter", "score", "ending", "winner", "reason", "annulled")
    rows = (
        Game.objects.filter(series_entry__series__in=[int(pk) for pk in series_ids])
        .order_by("series_entry__number")
        .values(*fields, series=F("series_entry__series"))
    )
    games: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
    for row in rows:
        games[str(row["series"])].append(dict(row))
    return {series_id: _series_state(each) for series_id, each in games.items()}


def _series_state(games: list[dict[str, Any]]) -> Message:
    counted = [game for game in games if game["ending"] != Game.Ending.ABORTED]
    boxes = [
        {
            "game": game["id"],
            "number": number,
            "starter": game["starter"],
            "ending": game["ending"] or None,
            "winner": game["winner"],
            "reason": game["reason"],
            "annulled": game["annulled"],
            "score": game["score"] if game["ending"] else None,
        }
        for number, game in enumerate(counted, start=1)
    ]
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
        "latest": {"game": games[-1]["id"], "live": not games[-1]["ending"]},
    }


def _series_versions(series_ids: Collection[str]) -> dict[str, int]:
    """The same sum as in `_series_state`: it rises with each start and each ending."""
    finished = Sum("game__version", filter=~Q(game__ending=""), default=0)
    entries = Entry.objects.filter(series__in=[int(pk) for pk in series_ids])
    rows = entries.values("series").annotate(version=Count("pk") + finished)
    return {str(row["series"]): row["version"] for row in rows}


def rematch_states(player_ids: Collection[str], now: datetime) -> dict[str, Message]:
    entries = (
        Entry.objects.recent(now, *map(int, player_ids))
        .select_related("game__player0", "game__player1", "successor")
        .order_by("game__ended_at", "pk")
    )
    found: dict[str, list[Message]] = {pk: [] for pk in player_ids}
    for entry in entries:
        for seat, player_id in zip(SEATS, entry.game.player_ids, strict=True):
            if str(player_id) in found:
                found[str(player_id)].append(_rematch_state(entry, seat))
    return {pk: {"type": "rematches", "rematches": each} for pk, each in found.items()}


def _rematch_state(entry: Entry, seat: Seat) -> Message:
    request = requests.find(entry.pk) if entry.rematch == Entry.Rematch.ASKED else None
    return {
        "game": entry.pk,
        "opponent": entry.game.player_at(other(seat)).view(),
        "state": entry.rematch,
        "by_me": entry.rematch_seat == seat,
        "deadline": epoch_ms(request.deadline_at) if request else None,
        "askable_until": epoch_ms(entry.askable_until),
        "next": entry.successor.pk if hasattr(entry, "successor") else None,
    }


SERIES = Feed("series", series_states, _series_versions, poll_s=2)
REMATCHES = Feed("rematches", lambda ids: rematch_states(ids, timezone.now()), poll_s=2)
FEEDS = (SERIES, REMATCHES)


def page_data(game: Game, player_id: int | None) -> Message:
    """What a game's page needs to draw its series before the socket opens."""
    entries = Entry.objects.filter(pk=game.pk)
    series_id, next_game = entries.values_list("series", "successor").get()
    seated = game.seat_of(player_id) is not None
    mine = REMATCHES.load([str(player_id)])[str(player_id)]["rematches"] if seated else []
    (series,) = series_states([str(series_id)]).values()
    return {"series": series, "next": next_game, "rematches": mine}
