"""The named ways of finding games."""

from typing import TYPE_CHECKING, Self

from django.db import models
from django.db.models import F, Q

if TYPE_CHECKING:
    from games.models import Game  # noqa: F401 - named in the base class


class GameQuerySet(models.QuerySet["Game"]):
    def active(self) -> Self:
        return self.filter(status=self.model.Status.ACTIVE)

    def clocked(self) -> Self:
        return self.filter(initial_ms__isnull=False)

    def exclusive(self) -> Self:
        return self.clocked()

    def in_break(self) -> Self:
        return self.filter(break_ends_at__isnull=False)

    def among(self, some: "GameQuerySet", others: "GameQuerySet") -> Self:
        """Each through its own index. For an OR, SQLite would read all of a player's games."""
        return self.filter(pk__in=some.values("pk").union(others.values("pk"), all=True))

    def under_way_for(self, *player_ids: int) -> Self:
        """Their active games, and the sets that another is to follow."""
        # A sum has no index, which leaves SQLite the one of the few breaks.
        breaks = self.in_break().alias(south=F("player0") + 0, north=F("player1") + 0)
        theirs = breaks.filter(Q(south__in=player_ids) | Q(north__in=player_ids))
        return self.among(self.active().played_by(*player_ids), theirs)

    def with_terms(self, **terms: object) -> Self:
        return self.filter(**{f"stored_terms__{name}": value for name, value in terms.items()})

    def played_by(self, *player_ids: int) -> Self:
        return self.filter(Q(player0__in=player_ids) | Q(player1__in=player_ids))

    def between(self, one: int, another: int) -> Self:
        return self.filter(Q(player0=one, player1=another) | Q(player0=another, player1=one))

    def waiting(self) -> Self:
        return self.filter(status=self.model.Status.WAITING)

    def unfinished(self) -> Self:
        return self.filter(status__in=[self.model.Status.WAITING, self.model.Status.ACTIVE])

    def challenges_to(self, player_id: int) -> Self:
        return self.waiting().filter(
            Q(player1=player_id, challenger=0) | Q(player0=player_id, challenger=1)
        )

    def with_players(self) -> Self:
        return self.select_related("player0", "player1")
