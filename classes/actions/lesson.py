"""What a teacher starts and stops in a lesson. Each game is a transaction of its own."""

import random
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import count
from typing import Any

from django.db import transaction
from django.utils.formats import date_format
from django.utils.timezone import localtime

from classes.actions.teaching import teaching
from classes.activity import Room, games_of_class, is_resting, room_of
from classes.feeds import CLASS
from classes.models import Pupil
from classes.pairs import Pair, pair_off, spread_devices
from classes.progress import progress_of
from games.actions import arbitrating, lock_game, start_game
from games.actions.sharing import confirm_sharing
from games.actions.starting import is_busy
from games.actions.switches import require_game_on
from games.clock import TIME_CONTROLS
from games.models import Game
from games.rules.mangala import MANGALA
from games.rules.protocol import SEATS
from games.terms import Terms, arranged_terms
from live.hub import hub
from live.refusals import Refusal, RefusedError
from players.actions import find_bot, lock_players
from players.models import BotLevel, Player
from players.rows import either_blocks
from players.typed_names import numbered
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
    rated: bool = False,
    two_to_a_device: bool = False,
    away: Collection[int] = (),
) -> None:
    """Those who are here and in no game of the lesson's, so a second press starts nothing twice.

    With `two_to_a_device`, also those who are signed in nowhere, each with one who is.
    """
    with teaching(class_id, by, now):
        require_game_on(rules_key)
    resting = (g for g in _own_games(class_id, now) if g.terms.arranged and is_resting(g, now))
    _set_paused(resting, on=True, now=now)
    room = room_of(class_id, now)
    signed_in = {each.pupil.pk for each in room.activities if each.pupil.is_here(now)}
    free = [each for each in _free_pupils(room) if each.pk not in away]
    free = [each for each in free if two_to_a_device or each.pk in signed_in]
    if not free:
        raise RefusedError(Refusal.NOBODY_TO_PAIR)
    random.shuffle(free)
    if by_strength:
        strengths = {each.pupil.pk: each.strength(rules_key) for each in progress_of(class_id)}
        free.sort(key=lambda player: strengths.get(player.pk, ()), reverse=True)
    terms = arranged_terms(TIME_CONTROLS.get(clock), sets, rated=rated)
    pairs, left_over = pair_off(spread_devices(free, signed_in))
    for pair in pairs:
        _start(pair, rules_key, terms, now)
    teacher, bot = Player.objects.get(pk=by), find_bot(level=BotLevel.EASY, rules_key=rules_key)
    # The bot may have no chess engine, and plays nobody whose tournament has a round going on.
    choices = [teacher, bot] if with_teacher else [bot, teacher]
    for one in left_over:
        for opponent in choices:
            parted = either_blocks(one.pk, opponent.pk)
            if not parted and _start((one, opponent), rules_key, terms, now):
                choices = [each for each in choices if opponent is bot or each is bot]
                break
    hub.touch(CLASS, [class_id])


def _start(players: Pair, rules_key: str, terms: Terms, now: datetime) -> bool:
    """False if either has just begun another game. The page shows who is left."""
    kind = Game.Kind.BOT if players[1].is_bot else Game.Kind.CLASS
    with suppress(RefusedError), transaction.atomic():
        lock_players(*(each.pk for each in players))
        if not _in_lesson_game(players):
            start_game(players=players, kind=kind, rules_key=rules_key, terms=terms, now=now)
            return True
    return False


def _free_pupils(room: Room) -> list[Player]:
    """Whoever is only passing the time with an unclocked bot game is taken from it."""
    at_board = {
        pk
        for game in room.games
        if not game.paused and (game.terms.exclusive or game.terms.arranged)
        for pk in game.player_ids
    }
    players = (each.pupil.player for each in room.activities if not each.banned)
    return [each for each in players if each.pk not in at_board]


def _in_lesson_game(players: Iterable[Player]) -> bool:
    games = Game.objects.active().played_by(*(each.pk for each in players if each.is_pupil))
    return games.filter(paused=False).with_terms(arranged=True).exists()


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
    _set_paused(_own_games(class_id, now), on=on, now=now)
    hub.touch(CLASS, [class_id])


def _set_paused(games: Iterable[Game], *, on: bool, now: datetime) -> None:
    for game in games:
        with suppress(RefusedError), transaction.atomic():
            players = lock_players(*game.player_ids)
            game = lock_game(game.pk)
            if not game.goes_on or game.paused == on:
                continue
            if on:
                arbitrating.pause(game, now=now)
            elif _can_go_on(game, list(players.values()), now):
                matches.resume(game, (game.player_at(0), game.player_at(1)), now=now)


def _can_go_on(game: Game, players: list[Player], now: datetime) -> bool:
    if game.terms.arranged and _in_lesson_game(players):
        return False
    owners = [each for each in players if each in map(game.device_owner, SEATS)]
    signed_out = Pupil.objects.filter(player__in=owners, signed_in_at=None).exists()
    here = all(each.online for each in owners) and not any(each.is_banned(now) for each in players)
    return here and not signed_out and not is_busy(*(each.pk for each in players))


def _own_games(class_id: int, now: datetime) -> list[Game]:
    """Among its pupils, teachers and the bots, newest first. A tournament looks after its own."""
    insiders = Player.objects.filter(teaching=class_id).values_list("pk", flat=True)
    ids = {*insiders, *Pupil.objects.filter(classroom=class_id).values_list("pk", flat=True)}
    games = games_of_class(class_id, now).exclude(kind=Game.Kind.TOURNAMENT).with_players()
    return [
        game
        for game in games.order_by("-started_at", "pk")
        if game.paused or all(each and (each.is_bot or each.pk in ids) for each in game.players)
    ]


def confirm_boards(*, class_id: int, by: int, games: Sequence[str], now: datetime) -> None:
    """A teacher answers for their own pupils, and for nobody else."""
    with teaching(class_id, by, now):
        asking = room_of(class_id, now).to_confirm
    for game in asking:
        if game.pk in games:
            owner = game.player_ids[game.sharing_seat or 0]
            with suppress(RefusedError):  # the page shows which are left
                confirm_sharing(game_id=game.pk, asked_by=owner, now=now)
    hub.touch(CLASS, [class_id])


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
    taken = set(Tournament.objects.filter(organisers=by).values_list("name", flat=True))
    name = next(free for at in count(1) if (free := numbered(name, at)) not in taken)
    settings.setdefault("rated", not settings.get("on_wood"))
    tournament = organising.create_tournament(by=by, now=now, name=name, **settings)
    tournament.organisers.add(*Player.objects.filter(teaching__in=classes))
    seats = [(each.player, each.classroom.name) for each in pupils.order_by("pk")]
    entering.enter_players(tournament_id=tournament.pk, by=by, seats=seats, now=now)
    return tournament
