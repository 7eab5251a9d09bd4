"""The steps that these actions share."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from live.hub import hub
from live.refusals import Refusal, RefusedError
from players.actions import require_may_play
from tournaments.feeds import TOURNAMENT
from tournaments.models import Change, Entrant, Pairing, PairingQuerySet, Round, Tournament


@dataclass
class Edit:
    """A locked tournament, and who is changing it."""

    tournament: Tournament
    by: int | None
    now: datetime

    def log(self, kind: str, **facts: object) -> None:
        Change.objects.create(
            tournament=self.tournament, at=self.now, by_id=self.by, kind=kind, facts=facts
        )

    @property
    def pairings(self) -> PairingQuerySet:
        return Pairing.objects.filter(round__tournament=self.tournament)

    @property
    def started(self) -> QuerySet[Round]:
        return self.tournament.rounds.filter(status=Round.Status.STARTED)

    @property
    def coming(self) -> QuerySet[Round]:
        """The one that is being paired or previewed, if any."""
        return self.tournament.rounds.exclude(status=Round.Status.STARTED)

    def entrant(self, entrant_id: int) -> Entrant:
        entrant = self.tournament.entrants.filter(pk=entrant_id).first()
        if entrant is None:
            raise RefusedError(Refusal.OUT_OF_DATE)
        return entrant

    def board(self, pairing_id: int) -> Pairing:
        boards = self.pairings.filter(pk=pairing_id, b__isnull=False).select_related("round")
        if (pairing := boards.first()) is None:
            raise RefusedError(Refusal.OUT_OF_DATE)
        return pairing

    def seed(self, entrants: list[Entrant]) -> None:
        """All of them, the best first."""
        for order, entrant in enumerate(entrants, start=1):
            entrant.order = order
        # An upsert, since `bulk_update` takes a second to build its query for a large field.
        Entrant.objects.bulk_create(
            entrants, update_conflicts=True, unique_fields=["pk"], update_fields=["order"]
        )

    def field_changed(self) -> None:
        self.coming.update(outdated=Round.Outdated.FIELD)

    def discard_coming(self) -> None:
        # The games of a round that was undone a moment ago have yet to be called off.
        if Pairing.objects.filter(round__in=self.coming, game__isnull=False).exists():
            raise RefusedError(Refusal.UNAVAILABLE)
        self.coming.delete()

    def require_not_over(self) -> None:
        if self.tournament.is_over:
            raise RefusedError(Refusal.TOURNAMENT_OVER)

    def store(self) -> None:
        """Saves a new version, and announces it once the transaction commits."""
        tournament, started = self.tournament, self.started.count()
        was_last = tournament.ended_early or started >= (tournament.total_rounds or 0)
        if not started:
            tournament.state = Tournament.State.ENTRY
        elif was_last and not self.pairings.open().exists():
            tournament.state, tournament.paused = Tournament.State.FINISHED, False
        else:
            tournament.state = Tournament.State.RUNNING
        tournament.version, tournament.changed_at = tournament.version + 1, self.now
        tournament.save()
        hub.touch(TOURNAMENT, [tournament.pk])


def lock_tournament(tournament_id: int) -> Tournament:
    tournament = Tournament.objects.select_for_update(no_key=True).filter(pk=tournament_id).first()
    if tournament is None:
        raise RefusedError(Refusal.UNKNOWN_CODE)
    return tournament


@contextmanager
def editing(tournament_id: int, by: int | None, now: datetime) -> Iterator[Edit]:
    with transaction.atomic():
        edit = Edit(lock_tournament(tournament_id), by, now)
        yield edit
        edit.store()


@contextmanager
def organising(tournament_id: int, by: int, now: datetime) -> Iterator[Edit]:
    with editing(tournament_id, by, now) as edit:
        require_organiser(edit)
        if edit.tournament.closed:
            raise RefusedError(Refusal.TOURNAMENT_CLOSED)
        yield edit


def require_organiser(edit: Edit) -> None:
    organiser = edit.tournament.organisers.filter(pk=edit.by or 0).first()
    if organiser is None:
        raise RefusedError(Refusal.NOT_AN_ORGANISER)
    require_may_play(organiser, now=edit.now)


def nudge(pairings: PairingQuerySet) -> None:
    """Has the timer look at these boards. Their rows come last in the order of locks."""
    # By the real clock, so that `tend` can tell this nudge from the one that it is answering.
    pairings.exclude(game=None, on_wood=True).update(due_at=timezone.now())
