"""What a teacher starts and stops in a lesson. Each game is a transaction of its own."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils.formats import date_format
from django.utils.timezone import localtime

from bots.actions import start_bot_game
from classes.actions.teaching import teaching
from classes.activity import games_of_class, room_of
from classes.feeds import CLASS
from classes.models import Pupil
from classes.progress import progress_of
from games.actions import arbitrating, lock_game, start_game
from games.actions.starting import is_busy
from games.actions.switches import require_game_on
from games.clock import TIME_CONTROLS
from games.models import Game
from games.rules.mangala import MANGALA
from games.terms import arranged_terms
from live.hub import hub
from live.refusals import Refusal, RefusedError
from players.actions import lock_players
from players.models import Block, BotLevel, Player
from series import matches
from tournaments.actions import entering, organising
from tournaments.models import Tournament


def pair_everyone(
    *,
    class_id: int,
    by: int,
    now: datetime,
    by_strength: bool = False,
    with_teacher: bool = False,
    rules_key: str = MANGALA.key,
    clock: str = "",
    sets: int = 1,
) -> None:
    """Those who are here and in no game of the lesson's, so a second press starts nothing twice."""
    with teaching(class_id, by, now):
        require_game_on(rules_key)
        free = _free_pupils(class_id, now)
    if not free:
        raise RefusedError(Refusal.NOBODY_TO_PAIR)
    random.shuffle(free)
    if by_strength:
        strengths = {each.pupil.pk: each.strength for each in progress_of(class_id)}
        free.sort(key=lambda player: strengths.get(player.pk, (0, 0, 0)), reverse=True)
    control, teacher_free = TIME_CONTROLS.get(clock), with_teacher or rules_key != MANGALA.key
    for one, another in _pairs(free):
        if another is None and teacher_free:
            another, teacher_free = Player.objects.get(pk=by), False
        # Somebody started another game this very moment. The page shows who is left.
        with suppress(RefusedError), transaction.atomic():
            people = [one] if another is None else [one, another]
            lock_players(*(each.pk for each in people))
            if _in_lesson_game(people):
                continue
            if another is None:
                start_bot_game(
                    player=one, level=BotLevel.EASY, time_control=control, sets=sets, now=now
                )
            else:
                terms = arranged_terms(control, sets)
                start_game(
                    players=(one, another),
                    kind=Game.Kind.CLASS,
                    rules_key=rules_key,
                    terms=terms,
                    now=now,
                )
    hub.touch(CLASS, [class_id])


def _free_pupils(class_id: int, now: datetime) -> list[Player]:
    """Whoever is only passing the time with an unclocked bot game is taken from it."""
    room = room_of(class_id, now)
    at_board = {
        pk
        for game in room.games
        if not game.paused and (game.terms.exclusive or game.terms.arranged)
        for pk in game.player_ids
    }
    players = (each.pupil.player for each in room.here)
    return [each for each in players if each.pk not in at_board and not each.is_banned(now)]


def _in_lesson_game(players: list[Player]) -> bool:
    games = Game.objects.active().played_by(*(each.pk for each in players if each.is_pupil))
    return games.filter(paused=False).with_terms(arranged=True).exists()


def _pairs(players: list[Player]) -> Iterator[tuple[Player, Player | None]]:
    """Neighbours in the list, but never two of whom one has blocked the other."""
    blocks = Block.objects.filter(blocker__in=players).values_list("blocker", "blocked")
    parted, waiting = {frozenset(pair) for pair in blocks}, list(players)
    while waiting:
        one = waiting.pop(0)
        another = next((each for each in waiting if {one.pk, each.pk} not in parted), None)
        if another:
            waiting.remove(another)
        yield one, another


def pause_all(*, class_id: int, by: int, on: bool, now: datetime) -> None:
    """Games against outsiders go on. One whose players are not both back stays paused."""
    with teaching(class_id, by, now):
        games = games_of_class(class_id, now)
        events = Tournament.objects.filter(
            organisers=by, closed=False, rounds__pairings__game__in=games
        )
        event_ids = set(events.values_list("pk", flat=True))
    for event_id in event_ids:
        with suppress(RefusedError):  # it has just ended
            organising.pause(tournament_id=event_id, by=by, on=on, now=now)
    for game in _own_games(class_id, now):
        with suppress(RefusedError), transaction.atomic():
            players = lock_players(*game.player_ids)
            game = lock_game(game.pk)
            if not game.goes_on or game.paused == on:
                continue
            if on:
                arbitrating.pause(game, now=now)
            elif _are_back(list(players.values()), now):
                matches.resume(game, (game.player_at(0), game.player_at(1)), now=now)
    hub.touch(CLASS, [class_id])


def _are_back(players: list[Player], now: datetime) -> bool:
    signed_out = Pupil.objects.filter(player__in=players, signed_in_at=None).exists()
    here = all(each.online and not each.is_banned(now) for each in players)
    return here and not signed_out and not is_busy(*(each.pk for each in players))


def _own_games(class_id: int, now: datetime) -> list[Game]:
    """Among its pupils, its teachers and the bots. A tournament looks after its own."""
    insiders = Player.objects.filter(teaching=class_id).values_list("pk", flat=True)
    ids = {*insiders, *Pupil.objects.filter(classroom=class_id).values_list("pk", flat=True)}
    games = games_of_class(class_id, now).exclude(kind=Game.Kind.TOURNAMENT).with_players()
    return [
        game
        for game in games.order_by("pk")
        if game.paused or all(each and (each.is_bot or each.pk in ids) for each in game.players)
    ]


def end_games(*, class_id: int, by: int, now: datetime) -> None:
    """Those that the teacher started or paused. They have no result."""
    with teaching(class_id, by, now):
        games = [game for game in _own_games(class_id, now) if game.paused or game.terms.arranged]
    for game in games:
        with transaction.atomic():
            lock_players(*game.player_ids)
            matches.call_off(lock_game(game.pk), now=now)
    hub.touch(CLASS, [class_id])


@transaction.atomic
def start_tournament(
    *, class_ids: Sequence[int], by: int, now: datetime, **settings: Any
) -> Tournament:
    """The classes' other teachers organise it too."""
    lock_players(by)
    classes = []
    for class_id in sorted(set(class_ids)):
        with teaching(class_id, by, now) as classroom:
            classes.append(classroom)
    pupils = Pupil.objects.filter(classroom__in=classes).select_related("player", "classroom")
    if not pupils:
        raise RefusedError(Refusal.TOO_FEW_ENTRANTS)
    name = f"{', '.join(each.name for each in classes)[:60]} · {date_format(localtime(now), 'j F')}"
    tournament = organising.create_tournament(by=by, now=now, name=name, **settings)
    tournament.organisers.add(*Player.objects.filter(teaching__in=classes))
    seats = [(each.player, each.classroom.name) for each in pupils.order_by("pk")]
    entering.enter_players(tournament_id=tournament.pk, by=by, seats=seats, now=now)
    return tournament
