"""An event as a whole: its settings, its organisers, its pause and its end."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db import transaction

from games.actions.switches import require_game_on
from live.limits import spend
from live.refusals import Refusal, RefusedError
from players.actions import lock_player, require_may_play
from players.models import Player
from players.rows import either_blocks
from tournaments.actions import boards
from tournaments.actions.editing import Edit, editing, nudge, organising, require_organiser
from tournaments.actions.entering import enter_names
from tournaments.models import Pairing, Tournament, new_tournament_code
from tournaments.names import Named
from tournaments.systems import swiss
from tournaments.systems.records import MOST_IN_ROUND_ROBIN, System

TOURNAMENTS_AN_HOUR = 30
FIXED_ONCE_BEGUN = (
    "rules_key",
    "format",
    "sets",
    "tie_breaks",
    "seeded_by_lot",
    "seeded_by_rating",
    "rated",
)
SETTINGS = ("name", "rounds_chosen", "clock", "on_wood", "third_place", *FIXED_ONCE_BEGUN)


@transaction.atomic
def create_tournament(
    *, by: int, now: datetime, names: Sequence[Named] = (), **settings: Any
) -> Tournament:
    organiser = lock_player(by)
    if not organiser.is_member:
        raise RefusedError(Refusal.NOT_A_MEMBER)
    require_may_play(organiser, now=now)
    spend(f"tournaments:{by}", limit=TOURNAMENTS_AN_HOUR, window_s=60 * 60)
    tournament = Tournament(created_at=now, changed_at=now, **settings)
    require_game_on(tournament.rules_key)
    while Tournament.objects.filter(code=tournament.code).exists():
        tournament.code = new_tournament_code()
    tournament.save()
    tournament.organisers.add(organiser)
    edit = Edit(tournament, by, now)
    edit.log("created")
    enter_names(edit, names)
    return tournament


def change_settings(*, tournament_id: int, by: int, now: datetime, **settings: Any) -> None:
    """A new clock, or a move between screens and wood, holds for boards that have yet to begin."""
    with organising(tournament_id, by, now) as edit:
        tournament = edit.tournament
        changed = {name for name, value in settings.items() if value != getattr(tournament, name)}
        if tournament.has_begun and changed & {*FIXED_ONCE_BEGUN}:
            raise RefusedError(Refusal.OUT_OF_DATE)
        for name in changed:
            setattr(tournament, name, settings[name])
        players = tournament.entrants.count()
        if tournament.system is System.ROUND_ROBIN and players > MOST_IN_ROUND_ROBIN:
            raise RefusedError(Refusal.ROUND_ROBIN_FULL)
        if "rules_key" in changed:
            require_game_on(tournament.rules_key)
        if "rounds_chosen" in changed and tournament.has_begun:
            _change_length(edit, players)
        if changed & {
            "format",
            "rounds_chosen",
            "seeded_by_lot",
            "seeded_by_rating",
            "third_place",
        }:
            edit.discard_coming()
        if "on_wood" in changed:
            edit.pairings.filter(round__in=edit.coming).update(on_wood=tournament.on_wood)
        # A moderator listed it under the old one.
        tournament.listed &= "name" not in changed
        if changed:
            edit.log("settings")


def _change_length(edit: Edit, players: int) -> None:
    tournament = edit.tournament
    if tournament.system is System.SWISS and tournament.rounds_chosen:
        if tournament.rounds_chosen > max(swiss.most_rounds(players), tournament.total_rounds or 0):
            raise RefusedError(Refusal.TOO_MANY_ROUNDS)
        tournament.total_rounds = max(tournament.rounds_chosen, edit.started.count())
        tournament.ended_early = False


def invite_organiser(*, tournament_id: int, by: int, player_id: int, now: datetime) -> None:
    with organising(tournament_id, by, now) as edit:
        member = Player.objects.filter(pk=player_id, kind=Player.Kind.MEMBER).first()
        if member is None or either_blocks(by, player_id):
            raise RefusedError(Refusal.CANNOT_ORGANISE)
        if not edit.tournament.organisers.filter(pk=player_id).exists():
            edit.tournament.invited.add(member)


@transaction.atomic
def answer_invitation(*, tournament_id: int, by: int, accept: bool, now: datetime) -> None:
    member = lock_player(by)
    with editing(tournament_id, by, now) as edit:
        if not edit.tournament.invited.filter(pk=by).exists():
            raise RefusedError(Refusal.OUT_OF_DATE)
        edit.tournament.invited.remove(by)
        if accept:
            require_may_play(member, now=now)
            if edit.tournament.closed:
                raise RefusedError(Refusal.TOURNAMENT_CLOSED)
            edit.tournament.organisers.add(by)
            edit.log("organiser_added", member=by)


def remove_organiser(*, tournament_id: int, by: int, player_id: int, now: datetime) -> None:
    with organising(tournament_id, by, now) as edit:
        edit.tournament.invited.remove(player_id)
        organisers = edit.tournament.organisers
        if not organisers.filter(pk=player_id).exists():
            return
        if organisers.count() == 1:
            raise RefusedError(Refusal.LAST_ORGANISER)
        organisers.remove(player_id)
        edit.log("organiser_removed", member=player_id)


def lock_entry(*, tournament_id: int, by: int, on: bool, now: datetime) -> None:
    with organising(tournament_id, by, now) as edit:
        if edit.tournament.entry_locked != on:
            edit.tournament.entry_locked = on
            edit.log("entry_locked" if on else "entry_opened")


def pause(*, tournament_id: int, by: int, on: bool, now: datetime) -> None:
    with organising(tournament_id, by, now) as edit:
        edit.require_not_over()
        if edit.tournament.paused != on:
            edit.tournament.paused = on
            edit.log("paused" if on else "resumed")
            nudge(edit.pairings.open())


def end_early(*, tournament_id: int, by: int, on: bool, now: datetime) -> None:
    """The rounds so far decide it."""
    with organising(tournament_id, by, now) as edit:
        if not edit.tournament.has_begun:
            raise RefusedError(Refusal.OUT_OF_DATE)
        if on and edit.pairings.open().exists():
            raise RefusedError(Refusal.ROUND_OPEN)
        if edit.tournament.ended_early != on:
            edit.discard_coming()
            edit.tournament.ended_early = on
            edit.log("ended_early" if on else "continued")


def set_listed(*, tournament_id: int, listed: bool, now: datetime) -> None:
    with editing(tournament_id, None, now) as edit:
        edit.tournament.listed = listed
        edit.log("listed" if listed else "unlisted")


def set_closed(*, tournament_id: int, closed: bool, now: datetime) -> None:
    with editing(tournament_id, None, now) as edit:
        close(edit, closed=closed)


def close(edit: Edit, *, closed: bool = True) -> None:
    """Its games are called off, and only its organisers can still read it."""
    edit.tournament.closed, edit.tournament.listed = closed, False
    edit.log("closed" if closed else "reopened")
    nudge(edit.pairings.open())


def delete_tournament(*, tournament_id: int, by: int, now: datetime) -> None:
    """With every name that was typed for it. Its games stay with their players."""
    with editing(tournament_id, by, now) as edit:
        require_organiser(edit)
        close(edit)
    for pairing_id in Pairing.objects.filter(
        round__tournament=tournament_id, due_at__isnull=False
    ).values_list("pk", flat=True):
        boards.tend(pairing_id=pairing_id, now=now)
    Tournament.objects.filter(pk=tournament_id).delete()
