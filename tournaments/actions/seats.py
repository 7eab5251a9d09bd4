"""Which device each entrant plays on."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q

from games.actions import lock_game
from games.actions.sharing import end_sharing
from live.codes import new_code
from live.refusals import Refusal, RefusedError
from players.actions import create_stand_in, lock_player, require_may_play
from tournaments import hooks
from tournaments.actions.editing import Edit, editing, nudge, organising
from tournaments.models import SEAT_CODE_LENGTH, Entrant

SEAT_CODE_LIFETIME = timedelta(minutes=15)


@transaction.atomic
def claim(*, tournament_id: int, player_id: int, entrant_id: int, now: datetime) -> None:
    """Takes the seat of a name that is in the list already, and on no device."""
    require_may_play(lock_player(player_id), now=now)
    with editing(tournament_id, player_id, now) as edit:
        edit.require_not_over()
        entrant = edit.entrant(entrant_id)
        if entrant.player_id == player_id:
            return
        if edit.tournament.entry_locked:
            raise RefusedError(Refusal.ENTRY_CLOSED)
        if entrant.has_device or not entrant.name or _is_companion(edit, entrant):
            raise RefusedError(Refusal.PLACE_TAKEN)
        if edit.tournament.entrants.filter(player=player_id).exists():
            raise RefusedError(Refusal.ALREADY_ENTERED)
        hooks.before_entry(player_id=player_id, tournament=edit.tournament)
        give_seat(edit, entrant, player_id)


def offer_seat(*, tournament_id: int, by: int, entrant_id: int, now: datetime) -> None:
    """Makes the code that moves this seat to whichever device it is typed into."""
    with organising(tournament_id, by, now) as edit:
        edit.require_not_over()
        entrant = edit.entrant(entrant_id)
        if entrant.player and entrant.player.is_pupil and not entrant.typed:
            raise RefusedError(Refusal.HAS_A_CARD)
        entrant.seat_code = new_code(SEAT_CODE_LENGTH)
        entrant.seat_code_until = now + SEAT_CODE_LIFETIME
        entrant.save()


@transaction.atomic
def take_seat(*, tournament_id: int, player_id: int, seat_code: str, now: datetime) -> None:
    """Whoever had a seat on this device is left without one."""
    require_may_play(lock_player(player_id), now=now)
    with editing(tournament_id, player_id, now) as edit:
        edit.require_not_over()
        entrants = edit.tournament.entrants
        entrant = entrants.filter(seat_code=seat_code, seat_code_until__gt=now).first()
        if entrant is None:
            raise RefusedError(Refusal.UNKNOWN_CODE)
        move_seat(edit, entrant, player_id)


def move_seat(edit: Edit, entrant: Entrant, player_id: int) -> None:
    """Whoever had a seat on this device plays on, if they have gone to their opponent's."""
    hooks.before_entry(player_id=player_id, tournament=edit.tournament)
    for displaced in edit.tournament.entrants.filter(player=player_id).exclude(pk=entrant.pk):
        if _is_companion(edit, displaced):
            give_stand_in(edit, displaced)
        else:
            give_seat(edit, displaced, None)
    give_seat(edit, entrant, player_id)
    edit.log("seat_moved", entrant=entrant.pk)


def give_seat(edit: Edit, entrant: Entrant, player_id: int | None) -> None:
    boards = edit.pairings.open().of_entrants([entrant])
    for game_id in boards.filter(game__sharing_seat__isnull=False).values_list("game", flat=True):
        end_sharing(lock_game(game_id), edit.now)
    _store_seat(edit, entrant, player_id, stand_in=False)


def give_stand_in(edit: Edit, entrant: Entrant) -> None:
    """A game needs a player in each seat, also in one that has no device."""
    _store_seat(edit, entrant, create_stand_in().pk, stand_in=True)


def _store_seat(edit: Edit, entrant: Entrant, player_id: int | None, *, stand_in: bool) -> None:
    entrant.player_id, entrant.stand_in = player_id, stand_in
    entrant.typed = entrant.knows_code = True
    entrant.seat_code, entrant.seat_code_until = "", None
    entrant.save()
    nudge(edit.pairings.open().of_entrants([entrant]))


def _is_companion(edit: Edit, entrant: Entrant) -> bool:
    """Whether they are playing on their opponent's device."""
    theirs = Q(a=entrant, game__sharing_seat=1) | Q(b=entrant, game__sharing_seat=0)
    return edit.pairings.open().filter(theirs, game__shared_at__isnull=False).exists()
