"""Keeps each board's game in line with its pairing, and takes the result from it."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta
from typing import cast

from django.conf import settings
from django.db import transaction

from games.actions import arbitrating, lock_game, start_game
from games.actions.starting import is_busy
from games.clock import TimeControl
from games.models import Game
from games.rules.protocol import SEATS, Seat, other
from games.terms import arranged_terms
from live.hub import hub
from live.prepared import prepared
from players.actions import lock_players
from players.models import Player
from series import matches
from tournaments.actions import results
from tournaments.actions.editing import Edit, lock_tournament, nudge
from tournaments.feeds import SEAT, seat_key
from tournaments.models import Entrant, Pairing, Round
from tournaments.outcomes import final_result, needs_deciding_set, result_of, scores_of
from tournaments.systems.records import Result

Pair = tuple[Player, Player]

# Nothing announces that another game has ended, or that a ban has run out.
BUSY_RETRY, BANNED_RETRY = timedelta(seconds=2), timedelta(minutes=1)


class _NotYetError(Exception):
    """`at` is when to look again. Without it, whatever is missing will nudge the board."""

    def __init__(self, at: datetime | None = None) -> None:
        self.at = at


def due_boards(*, now: datetime) -> list[int]:
    return _due(now)


@prepared
def _due(now: datetime) -> Iterable[int]:
    due = Pairing.objects.filter(due_at__lte=now).order_by("due_at", "pk")
    return due.values_list("pk", flat=True)


@prepared
def _board(pairing_id: int) -> Iterable[Pairing]:
    return Pairing.objects.filter(pk=pairing_id).select_related("round", "a", "b", "game")


@transaction.atomic
def tend(*, pairing_id: int, now: datetime) -> None:
    """Safe to call at any time, from any process."""
    if (before := next(iter(_board(pairing_id)), None)) is None:
        return
    # While these are held, no next set begins.
    players = lock_players(*_player_ids(before))
    edit = Edit(lock_tournament(before.round.tournament_id), None, now)
    pairing = next(iter(_board(pairing_id)), None)
    if pairing is None or _player_ids(pairing) != _player_ids(before):
        return
    game = lock_game(pairing.game_id) if pairing.game_id else None
    again_at, version = None, pairing.version
    try:
        _bring_into_line(edit, pairing, game, players)
    except _NotYetError as not_yet:
        again_at = not_yet.at
    # Unless it was nudged again meanwhile.
    Pairing.objects.filter(pk=pairing_id, due_at=pairing.due_at).update(due_at=again_at)
    if pairing.version != version:
        edit.store()
    hub.touch(SEAT, [seat_key(edit.tournament.pk, player_id) for player_id in players])


def _player_ids(pairing: Pairing) -> set[int]:
    seated = {entrant.player_id for entrant in pairing.entrants if entrant.player_id}
    return seated | {*(pairing.game.player_ids if pairing.game else ())}


def _bring_into_line(
    edit: Edit, pairing: Pairing, game: Game | None, players: dict[int, Player]
) -> None:
    tournament, now = edit.tournament, edit.now
    on_screens = pairing.round.status == Round.Status.STARTED and not pairing.on_wood
    if not (on_screens and pairing.is_open) or tournament.closed:
        if game and game.goes_on:
            matches.call_off(game, now=now)
        elif game and pairing.source == Pairing.Source.GAME:
            _follow_annulment(edit, pairing, game)
        if game and not pairing.result:
            Pairing.objects.filter(pk=pairing.pk).update(game=None)
    elif game is None:
        _start(edit, pairing, _free_players(edit, pairing, players), tournament.sets)
    elif not game.goes_on:
        _settle(edit, pairing, game, players)
    else:
        seats_moved = game.player_ids != [entrant.player_id for entrant in pairing.entrants]
        if not game.paused and (tournament.paused or seats_moved):
            arbitrating.pause(game, now=now)
        if game.paused:
            _go_on(game, _free_players(edit, pairing, players), pairing, now)


def _free_players(edit: Edit, pairing: Pairing, players: dict[int, Player]) -> Pair:
    south, north = (players.get(entrant.player_id or 0) for entrant in pairing.entrants)
    if edit.tournament.paused or south is None or north is None:
        raise _NotYetError
    if south.is_banned(edit.now) or north.is_banned(edit.now):
        raise _NotYetError(edit.now + BANNED_RETRY)
    if is_busy(south.pk, north.pk):
        raise _NotYetError(edit.now + BUSY_RETRY)
    return south, north


def _go_on(game: Game, players: Pair, pairing: Pairing, now: datetime) -> None:
    """Only with both at their screens: one may be at home when the class meets again."""
    here = all(players[game.device_seat(seat)].online for seat in SEATS)
    # A stand-in never comes online. Their opponent has to be at the board to offer them a seat.
    lacks_device = any(entrant.stand_in for entrant in pairing.entrants)
    under_way = game.status == Game.Status.ACTIVE and game.both_moved
    if here or (lacks_device and not under_way):
        matches.resume(game, players, now=now)
    elif lacks_device and game.players != players:
        arbitrating.reseat(game, players, now=now)


def _start(
    edit: Edit, pairing: Pairing, players: Pair, sets: int, previous: Game | None = None
) -> None:
    game = start_game(
        players=players,
        kind=Game.Kind.TOURNAMENT,
        rules_key=edit.tournament.rules_key,
        terms=arranged_terms(
            _clock(edit.tournament.time_control, pairing.entrants),
            sets,
            rated=edit.tournament.rated,
        ),
        starter=other(cast(Seat, previous.starter)) if previous else 0,
        previous=previous,
        now=edit.now,
    )
    Pairing.objects.filter(pk=pairing.pk).update(game=game)


def _clock(control: TimeControl | None, entrants: list[Entrant]) -> TimeControl | None:
    if control is None:
        return None
    south_ms, north_ms = (control.initial_ms * entrant.extra_time for entrant in entrants)
    return replace(control, extra_ms=(south_ms, north_ms))


def _settle(edit: Edit, pairing: Pairing, game: Game, players: dict[int, Player]) -> None:
    """A game that stopped without a result is left to the organiser."""
    if needs_deciding_set(edit.tournament, game):
        starts_at = cast(datetime, game.ended_at) + timedelta(seconds=settings.NEXT_SET_SECONDS / 2)
        if edit.now < starts_at:
            raise _NotYetError(starts_at)
        _start(edit, pairing, _free_players(edit, pairing, players), 1, previous=game)
    elif result := result_of(game):
        results.record(edit, pairing, result, Pairing.Source.GAME, *scores_of(game, result))


def _follow_annulment(edit: Edit, pairing: Pairing, game: Game) -> None:
    """A closed round keeps a result, so a board that is left without one scores nothing."""
    result = final_result(edit.tournament, game) or Result.NOBODY
    scores = scores_of(game, result)
    if (result, *scores) != (pairing.result, pairing.sets, pairing.stones):
        results.record(edit, pairing, result, Pairing.Source.GAME, *scores)


def follow_next_set(*, game: Game, previous: Game | None) -> None:
    if game.terms.arranged and previous:
        Pairing.objects.filter(game=previous).update(game=game)
        nudge(Pairing.objects.filter(game=game))


def nudge_board_of(*, game: Game) -> None:
    if game.terms.arranged:
        nudge(Pairing.objects.filter(game__in_series__series__games=game.pk))


def nudge_paused_boards(*, player_id: int, now: datetime) -> None:
    if ids := _running_entries(player_id):
        nudge(Pairing.objects.of_entrants(ids).filter(game__paused=True))


@prepared
def _running_entries(player_id: int) -> Iterable[int]:
    entries = Entrant.objects.filter(player=player_id, tournament__state="running")
    return entries.values_list("pk", flat=True)
