"""Entrants who have no device of their own, and play on an opponent's or on one that is free."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from django.db import transaction
from django.utils.crypto import constant_time_compare

from games.actions.sharing import ask_to_share, confirm_sharing
from games.models import Game
from live.refusals import Refusal, RefusedError
from players.actions import lock_player, require_may_play
from players.models import Player
from tournaments.actions import boards
from tournaments.actions.editing import Edit, editing, require_organiser
from tournaments.actions.seats import give_stand_in, move_seat
from tournaments.models import Entrant, Pairing, Tournament


def open_shared_board(*, tournament_id: int, player_id: int, now: datetime) -> Game | None:
    """Starts this player's game without waiting for the opponent's device, and asks to share.

    None if something else still keeps it from starting.
    """
    with transaction.atomic():
        require_may_play(lock_player(player_id), now=now)
        with editing(tournament_id, player_id, now) as edit:
            edit.require_not_over()
            mine = edit.tournament.entrants.filter(player=player_id)
            pairing = edit.pairings.open().of_entrants(mine).filter(on_wood=False).first()
            if pairing is None:
                raise RefusedError(Refusal.OUT_OF_DATE if mine else Refusal.NOT_ENTERED)
            for entrant in pairing.entrants:
                if entrant.player_id is None:
                    give_stand_in(edit, entrant)
    boards.tend(pairing_id=pairing.pk, now=now)
    game = Game.objects.filter(pairing=pairing.pk).played_by(player_id).first()
    if game is None or not game.goes_on:
        return None
    return ask_to_share(game_id=game.pk, player_id=player_id, now=now)


def seat_companion(*, game: Game, now: datetime) -> None:
    """A paused game still has the players that it had before its seats moved."""
    found = Pairing.objects.filter(game=game)
    if (tournament_id := found.values_list("round__tournament", flat=True).first()) is None:
        return
    with editing(tournament_id, None, now) as edit:
        for seat, entrant in enumerate(found.get().entrants):
            if seat == game.sharing_seat and entrant.player_id != game.player_ids[seat]:
                raise RefusedError(Refusal.OUT_OF_DATE)
            if entrant.player_id is None:
                give_stand_in(edit, entrant)


def is_own_code(game: Game, seat: int, code: str) -> bool:
    pairing = Pairing.objects.filter(game=game).first()
    return pairing is not None and constant_time_compare(pairing.entrants[seat].own_code, code)


def confirm_boards(*, tournament_id: int, by: int, games: Sequence[str], now: datetime) -> None:
    """Each in a transaction of its own, since its players' locks come before the event's."""
    edit = Edit(Tournament.objects.get(pk=tournament_id), by, now)
    require_organiser(edit)
    theirs = edit.pairings.open().filter(game__in=games)
    for game_id in theirs.values_list("game", flat=True):
        with suppress(RefusedError):  # the desk says what holds that board up
            confirm_sharing(game_id=game_id, now=now)


def entrant_with(code: str, entrants: Sequence[Entrant]) -> Entrant:
    for entrant in entrants:
        if entrant.name and constant_time_compare(entrant.own_code, code):
            return entrant
    raise RefusedError(Refusal.UNKNOWN_CODE)


@transaction.atomic
def take_device(*, tournament_id: int, player_id: int, entrant_id: int, now: datetime) -> None:
    """For an entrant who has given their own code, and is on no other device.

    Not on a member's or a pupil's, whose account they would then be playing in.
    """
    player = lock_player(player_id)
    require_may_play(player, now=now)
    if player.kind != Player.Kind.GUEST:
        raise RefusedError(Refusal.OWN_DEVICE)
    with editing(tournament_id, player_id, now) as edit:
        edit.require_not_over()
        entrant = edit.entrant(entrant_id)
        if entrant.player_id == player_id:
            return
        if entrant.has_device:
            raise RefusedError(Refusal.PLACE_TAKEN)
        move_seat(edit, entrant, player_id)
