"""A whole event, read once for each of its versions, so that no page's queries grow with it."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache
from threading import RLock

from django.utils.functional import cached_property
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tournaments.models import Entrant, Pairing, Round, Tournament
from tournaments.systems import ranking, swiss
from tournaments.systems.fide import Measure, TieBreak
from tournaments.systems.ranking import Placing
from tournaments.systems.records import Event, Pair, System

# A whole hall asks for the same new version at once.
_working = RLock()


@dataclass(eq=False)
class RoundSheet:
    row: Round
    pairings: list[Pairing] = field(default_factory=list)
    """The boards in their order, and then the byes."""

    @property
    def number(self) -> int:
        return self.row.number

    @cached_property
    def boards(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.b_id]

    @cached_property
    def byes(self) -> list[Pairing]:
        return self.pairings[len(self.boards) :]

    @cached_property
    def open_count(self) -> int:
        return sum(pairing.is_open for pairing in self.pairings)

    @property
    def done_count(self) -> int:
        return len(self.boards) - self.open_count

    @cached_property
    def by_entrant(self) -> dict[int, Pairing]:
        return {each.pk: pairing for pairing in self.pairings for each in pairing.entrants}


@dataclass(frozen=True)
class Standing:
    entrant: Entrant
    rank: int
    points: float
    measures: dict[TieBreak, Measure]
    set_difference: float


class Sheet:
    """Shared between requests, so nothing in it may be changed."""

    def __init__(self, tournament: Tournament, *, with_names: bool = True) -> None:
        self.tournament = tournament
        # In this order, since entrants are added before their pairings.
        pairings = list(Pairing.objects.filter(round__tournament=tournament))
        rounds = {row.pk: RoundSheet(row) for row in tournament.rounds.order_by("number")}
        self.entrants = list(tournament.entrants.order_by("order", "pk"))
        self.by_id = {entrant.pk: entrant for entrant in self.entrants}
        self.seeds = {entrant.pk: seed for seed, entrant in enumerate(self.entrants, start=1)}
        for pairing in sorted(pairings, key=lambda each: (not each.number, each.number, each.pk)):
            # Otherwise it was deleted between these queries, and a newer version is on its way.
            if (
                pairing.round_id in rounds
                and {pairing.a_id, pairing.b_id or pairing.a_id} <= self.by_id.keys()
            ):
                pairing.round = rounds[pairing.round_id].row
                pairing.a, pairing.b = self.by_id[pairing.a_id], self.by_id.get(pairing.b_id or 0)
                rounds[pairing.round_id].pairings.append(pairing)
        self.rounds = [each for each in rounds.values() if each.row.status == Round.Status.STARTED]
        self.coming = next((each for each in rounds.values() if each not in self.rounds), None)
        if not with_names:
            self._hide_names()

    def _hide_names(self) -> None:
        for entrant in self.entrants:
            entrant.school = entrant.category = ""
            if entrant.typed:
                entrant.name = _("Player %(number)s") % {"number": self.seeds[entrant.pk]}
            entrant.namesake = 1

    @property
    def latest(self) -> RoundSheet | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def running(self) -> RoundSheet | None:
        return self.latest if self.latest and self.latest.open_count else None

    @property
    def closed_rounds(self) -> list[RoundSheet]:
        return self.rounds[:-1] if self.running else self.rounds

    @property
    def total_rounds(self) -> int:
        if self.tournament.ended_early:
            return len(self.rounds)
        return self.tournament.rounds_for(max(2, sum(map(self._counts, self.entrants))))

    def _counts(self, entrant: Entrant) -> bool:
        return entrant.is_here or self.tournament.system is not System.SWISS

    @cached_property
    def by_player(self) -> dict[int | None, Entrant]:
        return {entrant.player_id: entrant for entrant in self.entrants if entrant.player_id}

    @cached_property
    def mixes_schools(self) -> bool:
        """Otherwise a school under every name tells nobody apart."""
        return len({entrant.school for entrant in self.entrants if entrant.name}) > 1

    def event_of(self, rounds: Iterable[RoundSheet]) -> Event:
        paired = tuple(tuple(map(self._pair, each.pairings)) for each in rounds)
        return Event(self.tournament.system, len(self.entrants), paired)

    def _pair(self, pairing: Pairing) -> Pair:
        result, sets = pairing.outcome, pairing.sets
        if self.tournament.sets == 1 or result is None or not result.played:
            sets = (0, 0)
        south, north = sets or (result.points if result else (0, 0))
        a, b = self.seeds[pairing.a_id], self.seeds.get(pairing.b_id or 0)
        return Pair(a, b, result, pairing.bye_point, south - north, pairing.place)

    @cached_property
    def event(self) -> Event:
        return self.event_of(self.rounds)

    @cached_property
    def placings(self) -> list[Placing]:
        """After the last closed round: tie-breaks mean nothing while results are missing."""
        by_tie_breaks = self.tournament.system is not System.KNOCKOUT
        event = self.event_of(self.closed_rounds) if by_tie_breaks else self.event
        with _working:
            return _standings(event, self.tournament.tie_break_order) if self.entrants else []

    @cached_property
    def standings(self) -> list[Standing]:
        """Points count as results come in. The tie-breaks are those of the last closed round."""
        points, by_points = self.event.points(), self.tournament.system is not System.KNOCKOUT
        in_order = ranking.ranked(self.placings, lambda p: (-points[p.player] * by_points, p.rank))
        return [
            Standing(
                self.entrants[p.player - 1], rank, points[p.player], p.measures, p.set_difference
            )
            for rank, p in in_order
        ]

    def irregular(self, round_sheet: RoundSheet) -> list[Pairing]:
        """The repeats and second byes in a Swiss round."""
        if self.tournament.system is not System.SWISS:
            return []
        before = Event(
            System.SWISS, len(self.entrants), self.event.rounds[: round_sheet.number - 1]
        )
        pairs = {self._pair(pairing): pairing for pairing in round_sheet.pairings}
        return [pairs[pair] for pair in swiss.irregular(before, tuple(pairs))]


# A result makes a new sheet, and leaves the closed rounds as they were.
_standings = lru_cache(maxsize=8)(ranking.standings)


def sheet_of(tournament: Tournament, *, with_names: bool = True) -> Sheet:
    """`tournament` has just been read."""
    with _working:
        latest = _latest_sheet(tournament.code, None if with_names else get_language())
        if _version(tournament) not in latest:
            # It may have changed while this request queued, and those behind it want the newest.
            tournament = Tournament.objects.filter(pk=tournament.pk).first() or copy(tournament)
        if (version := _version(tournament)) not in latest:
            latest.clear()
            latest[version] = Sheet(tournament, with_names=with_names)
        return latest[version]


def _version(tournament: Tournament) -> object:
    """With the time, since a restored backup or an undone transaction can bring a number back."""
    return tournament.version, tournament.changed_at


@lru_cache(maxsize=32)
def _latest_sheet(code: str, names_hidden_in: str | None) -> dict[object, Sheet]:
    return {}
