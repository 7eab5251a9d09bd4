"""Finds an event by what a visitor has: its code, or a listed one's public address."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.core.cache import cache

# Python 3.11's own has one lock for all instances, at which every visitor would queue.
from django.utils.functional import cached_property
from redis import RedisError

from hosting.current import host
from live.codes import CodeGuess, read_code
from live.refusals import Refusal, RefusedError
from players.models import ID_PATTERN, Player
from tournaments import hooks
from tournaments.models import PUBLIC_PREFIX, Entrant, Tournament, readers_names
from tournaments.sheet import Sheet, sheet_of

KNOWN_FOR_S = 60 * 60


@dataclass(frozen=True)
class Asker:
    player_id: int | None
    address: str
    browser: str = ""

    @property
    def guess(self) -> CodeGuess:
        return CodeGuess(address=self.address, browser=self.browser)


@dataclass
class Visit:
    """An event as one visitor may see it. Nothing else decides who sees a typed name."""

    tournament: Tournament
    player_id: int | None
    has_code: bool
    pupils: dict[int, str] = field(default_factory=dict)
    """What this visitor calls the pupils among its entrants, once `reading` has begun."""

    @property
    def key(self) -> str:
        return self.tournament.code if self.has_code else self.tournament.public_key

    @cached_property
    def organises(self) -> bool:
        organisers = self.tournament.organisers
        return self.player_id is not None and organisers.filter(pk=self.player_id).exists()

    @cached_property
    def sheet(self) -> Sheet:
        return sheet_of(self.tournament, with_names=self.has_code)

    @contextmanager
    def reading(self, *, to_keep: bool = False) -> Iterator[None]:
        """Outside this, a pupil is only a number."""
        names: dict[Any, str] = {}
        to_keep = to_keep or not self.has_code
        hooks.naming(
            tournament_id=self.tournament.pk, viewer_id=self.player_id, to_keep=to_keep, names=names
        )
        self.pupils, before = names, readers_names.set(names)
        try:
            yield
        finally:
            readers_names.reset(before)

    @property
    def sees_numbers(self) -> bool:
        return any(
            name == str(Player(pk=pk, kind=Player.Kind.PUPIL)) for pk, name in self.pupils.items()
        )

    @cached_property
    def classes(self) -> list[tuple[str, str]]:
        """The addresses and names of this visitor's own that are in it."""
        found: dict[str, str] = {}
        if self.pupils and self.player_id:
            hooks.linking(tournament_id=self.tournament.pk, viewer_id=self.player_id, classes=found)
        return list(found.items())

    @property
    def entrant(self) -> Entrant | None:
        return self.sheet.by_player.get(self.player_id)


def visit_by(key: str, asker: Asker) -> Visit:
    if public := re.fullmatch(f"{PUBLIC_PREFIX}({ID_PATTERN})", key):
        visit = _by_number(int(public[1]), asker)
    else:
        visit = _by_code(read_code(key), asker)
    if visit.tournament.closed and not visit.organises:
        raise RefusedError(Refusal.TOURNAMENT_CLOSED)
    return visit


def _by_number(tournament_id: int, asker: Asker) -> Visit:
    tournament = Tournament.objects.filter(pk=tournament_id).first()
    visit = tournament and visit_of_insider(tournament, asker.player_id)
    if tournament and not visit and tournament.listed and host().public_lists:
        visit = Visit(tournament, asker.player_id, has_code=False)
    if not visit:
        raise RefusedError(Refusal.NOT_FOUND)
    return visit


def visit_of_insider(tournament: Tournament, player_id: int | None) -> Visit | None:
    """For its organisers and entrants, who need no code."""
    visit = Visit(tournament, player_id, has_code=True)
    if visit.organises:
        return visit
    entrant = tournament.entrants.filter(player=player_id).first() if player_id else None
    return Visit(tournament, player_id, entrant.knows_code) if entrant else None


def _by_code(code: str, asker: Asker) -> Visit:
    """A code that is in use on a network opens there even when its guesses are used up."""
    tournament, known_key = (
        Tournament.objects.filter(code=code).first(),
        f"known:{asker.address}:{code}",
    )
    with suppress(RedisError):
        if tournament and cache.get(known_key):
            return Visit(tournament, asker.player_id, has_code=True)
    insider = tournament and visit_of_insider(tournament, asker.player_id)
    if not (insider and insider.has_code):
        asker.guess.count()
        if tournament is None:
            raise RefusedError(Refusal.UNKNOWN_CODE)
        asker.guess.was_right()
    assert tournament is not None
    with suppress(RedisError):
        cache.set(known_key, True, KNOWN_FOR_S)
    return Visit(tournament, asker.player_id, has_code=True)


def offered_seat(seat_code: str, asker: Asker, now: datetime) -> Entrant:
    asker.guess.count()
    entrant = Entrant.objects.filter(seat_code=seat_code, seat_code_until__gt=now).first()
    if entrant is None:
        raise RefusedError(Refusal.UNKNOWN_CODE)
    asker.guess.was_right()
    return entrant
