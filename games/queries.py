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
        return self.clocked().filter(paused=False)

    def in_break(self) -> Self:
        return self.filter(break_ends_at__isnull=False)

    def in_break_for(self, *player_ids: int) -> Self:
        # A sum has no index, so SQLite reads the few breaks and not all of these players' games.
        breaks = self.in_break().alias(south=F("player0") + 0, north=F("player1") + 0)
        return breaks.filter(Q(south__in=player_ids) | Q(north__in=player_ids))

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
