"""How a pupil gets in: with their card, or by tapping their name while the class is open."""

from datetime import datetime, timedelta

from django.db import transaction

from classes.actions.teaching import sign_out, teaching
from classes.activity import games_of_class, has_both_here
from classes.feeds import CLASS
from classes.models import DOOR_CODE_LENGTH, Classroom, Pupil
from live.codes import new_code
from live.hub import hub
from live.refusals import Refusal, RefusedError
from players.actions import lock_players
from players.models import Player

OPEN_FOR = timedelta(minutes=10)


def set_door(*, class_id: int, by: int, on: bool, now: datetime) -> None:
    """Opening it again while it is open keeps its code."""
    with teaching(class_id, by, now) as classroom:
        if not classroom.is_open(now):
            classroom.door_code = new_code(DOOR_CODE_LENGTH)
        classroom.door_open_until = now + OPEN_FOR if on else None
        classroom.save()


def open_class_with(code: str, now: datetime) -> Classroom | None:
    return Classroom.objects.filter(door_code=code, door_open_until__gt=now).first()


def sign_in_by_card(*, code: str, now: datetime) -> Player:
    pupil_id = Pupil.objects.filter(card_code=code).values_list("pk", flat=True).first()
    return _sign_in(pupil_id or 0, now, card_code=code)


def is_card_of(player_id: int, code: str) -> bool:
    return Pupil.objects.filter(pk=player_id, card_code=code, classroom__archived=False).exists()


def sign_in_by_name(*, code: str, pupil_id: int, now: datetime) -> Player:
    return _sign_in(pupil_id, now, classroom__door_code=code, classroom__door_open_until__gt=now)


@transaction.atomic
def _sign_in(pupil_id: int, now: datetime, **proof: object) -> Player:
    """On one device at a time, so that no child stays signed in on a tablet that they put down."""
    lock_players(pupil_id)
    pupil = Pupil.objects.filter(pk=pupil_id, **proof).select_related("classroom", "player").first()
    if pupil is None:
        raise RefusedError(Refusal.UNKNOWN_CODE)
    if pupil.classroom.archived:
        raise RefusedError(Refusal.CLASS_ARCHIVED)
    if "card_code" not in proof and (pupil.is_here(now) or _is_at_a_shared_board(pupil, now)):
        raise RefusedError(Refusal.NAME_IN_USE)
    sign_out([pupil_id], now)
    Pupil.objects.filter(pk=pupil_id).update(signed_in_at=now)
    hub.touch(CLASS, [pupil.classroom_id])
    return Player.objects.get(pk=pupil_id)


def _is_at_a_shared_board(pupil: Pupil, now: datetime) -> bool:
    games = games_of_class(pupil.classroom_id, now).played_by(pupil.pk)
    return any(map(has_both_here, games))


@transaction.atomic
def leave_device(*, pupil_id: int, now: datetime) -> Classroom | None:
    lock_players(pupil_id)
    if classroom := Classroom.objects.filter(pupils=pupil_id).first():
        sign_out([pupil_id], now)
        hub.touch(CLASS, [classroom.pk])
    return classroom
