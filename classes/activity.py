"""What the pupils of a class are doing just now."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.core.cache import cache
from django.db.models import Q
from django.db.models.functions import Coalesce
from redis import RedisError

from classes.models import Pupil, by_name
from games.actions.sharing import companion_in
from games.models import Game
from games.queries import GameQuerySet

# A game without a clock may rest for days, and is then no part of a lesson.
RESTING_AFTER = timedelta(minutes=20)
PAGE_KEPT_S = 60 * 60


def note_page(player_id: int, route: str) -> None:
    with suppress(RedisError):
        cache.set(f"page:{player_id}", route, PAGE_KEPT_S)


def _pages(player_ids: Collection[int]) -> dict[str, str]:
    with suppress(RedisError):
        return cache.get_many([f"page:{pk}" for pk in player_ids])
    return {}


def games_of_class(class_id: int, now: datetime) -> GameQuerySet:
    """Those of its pupils that are going on or paused, also between two sets."""
    pupils = Pupil.objects.filter(classroom=class_id).values("pk")
    theirs = Game.objects.filter(Q(player0__in=pupils) | Q(player1__in=pupils))
    going_on = theirs.filter(Q(status=Game.Status.ACTIVE) | Q(break_ends_at__isnull=False))
    lately = Q(active_at__gt=now - RESTING_AFTER) | Q(paused=True) | Q(initial_ms__isnull=False)
    lately |= Q(stored_terms__arranged=True)
    return going_on.alias(active_at=Coalesce("moved_at", "started_at")).filter(lately)


def is_resting(game: Game, now: datetime) -> bool:
    """Left over from an earlier lesson. A tournament's game waits for its organiser instead."""
    active_at = game.moved_at or game.started_at or game.created_at
    return game.kind != Game.Kind.TOURNAMENT and now - active_at > RESTING_AFTER


def has_both_here(game: Game) -> bool:
    """At one device, on which only one of them is signed in."""
    return game.shared_at is not None and not game.shared_device_is_away


@dataclass(frozen=True)
class Activity:
    pupil: Pupil
    here: bool
    game: Game | None
    page: str
    """The name of the route that they opened last."""
    banned: bool


@dataclass(frozen=True)
class Room:
    activities: list[Activity]
    games: list[Game]

    @property
    def here(self) -> list[Activity]:
        return [each for each in self.activities if each.here]

    @property
    def paused(self) -> list[Game]:
        return [game for game in self.games if game.paused]

    @property
    def going_on(self) -> int:
        return len(self.games) - len(self.paused)

    @property
    def all_paused(self) -> bool:
        return bool(self.games) and not self.going_on

    @property
    def to_confirm(self) -> list[Game]:
        """The games in which one of these pupils would play on their opponent's device."""
        ours = {each.pupil.pk for each in self.activities}
        return [g for g in self.games if g.asks_to_share and companion_in(g).pk in ours]

    @property
    def ids_to_confirm(self) -> str:
        return " ".join(game.pk for game in self.to_confirm)


def room_of(class_id: int, now: datetime) -> Room:
    pupils = list(Pupil.objects.filter(classroom=class_id).select_related("player"))
    games = list(games_of_class(class_id, now).with_players().order_by("started_at", "pk"))
    # The newest that is not paused.
    at_board = {
        pk: game for game in sorted(games, key=lambda g: not g.paused) for pk in game.player_ids
    }
    pages = _pages([each.pk for each in pupils])
    here = {pk for game in games if has_both_here(game) for pk in game.player_ids}
    here |= {each.pk for each in pupils if each.is_here(now)}
    activities = [
        Activity(
            pupil=each,
            here=each.pk in here,
            game=at_board.get(each.pk),
            page=pages.get(f"page:{each.pk}", ""),
            banned=each.player.is_banned(now),
        )
        for each in by_name(pupils)
    ]
    return Room(activities, games)
