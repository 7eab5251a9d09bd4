"""Lists of events."""

from dataclasses import dataclass

from django.db.models import Count, Exists, OuterRef, QuerySet
from django.urls import reverse

from hosting.current import host
from players.models import Player
from tournaments.models import Entrant, Tournament

LONGEST_LIST = 60


@dataclass(frozen=True)
class Listed:
    tournament: Tournament
    url: str
    players: int
    organising: bool = False


def _newest(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    return tournaments.order_by("-created_at", "-pk")


def tournaments_of(
    player: Player, *, going_on: bool = False, with_any_of: QuerySet[Player] | None = None
) -> list[Listed]:
    entries = Entrant.objects.filter(player=player)
    ids = [
        *entries.values_list("tournament", flat=True),
        *player.organising.values_list("pk", flat=True),
    ]
    found = _newest(Tournament.objects.filter(pk__in=ids))
    if with_any_of is not None:
        found = found.filter(
            pk__in=Entrant.objects.filter(player__in=with_any_of).values("tournament")
        )
    if going_on:
        found = found.filter(closed=False).exclude(state=Tournament.State.FINISHED)
    rows = found.annotate(
        players=Count("entrants"),
        organising=Exists(player.organising.filter(pk=OuterRef("pk"))),
        knows_code=Exists(entries.filter(tournament=OuterRef("pk"), knows_code=True)),
    )
    return [
        Listed(
            each,
            reverse(
                "desk" if each.organising else "tournament",
                args=[each.code if each.organising or each.knows_code else each.public_key],
            ),
            each.players,
            each.organising,
        )
        for each in rows[:LONGEST_LIST]
        if each.organising or not each.closed
    ]


def listed_tournaments() -> list[Listed]:
    if not host().public_lists:
        return []
    rows = _newest(Tournament.objects.filter(listed=True)).annotate(players=Count("entrants"))
    return [
        Listed(each, reverse("tournament", args=[each.public_key]), each.players)
        for each in rows[:LONGEST_LIST]
    ]
