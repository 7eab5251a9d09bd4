"""A class as a whole: its settings, its teachers, and its end."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Count, F, QuerySet

from classes.feeds import CLASS
from classes.models import Classroom, Pupil
from games.actions.sharing import companion_in, end_sharing_of
from games.actions.storing import lock_unfinished
from games.models import Game, Search
from live.hub import hub
from live.refusals import Refusal, RefusedError
from mesh.actions import accounts as mesh
from mesh.models import Account
from players.actions import lock_player, lock_players, require_may_play
from players.feeds import ME
from players.models import Player
from players.rows import either_blocks

MOST_CLASSES = 200


def lock_class(class_id: int) -> Classroom:
    classroom = Classroom.objects.select_for_update(no_key=True).filter(pk=class_id).first()
    if classroom is None:
        raise RefusedError(Refusal.NOT_FOUND)
    return classroom


def require_teacher(classroom: Classroom, by: int, now: datetime) -> None:
    """Anyone else is not even told that the class exists."""
    teacher = classroom.teachers.filter(pk=by).first()
    if teacher is None:
        raise RefusedError(Refusal.NOT_FOUND)
    require_may_play(teacher, now=now)


@contextmanager
def teaching(
    class_id: int, by: int, now: datetime, *, even_archived: bool = False
) -> Iterator[Classroom]:
    with transaction.atomic():
        classroom = lock_class(class_id)
        require_teacher(classroom, by, now)
        if classroom.archived and not even_archived:
            raise RefusedError(Refusal.CLASS_ARCHIVED)
        yield classroom
        hub.touch(CLASS, [class_id])


def pupil_ids_of(class_id: int) -> list[int]:
    return list(Pupil.objects.filter(classroom=class_id).values_list("pk", flat=True))


@transaction.atomic
def open_class(*, by: int, name: str, now: datetime) -> Classroom:
    teacher = lock_player(by)
    if not teacher.is_member:
        raise RefusedError(Refusal.NOT_A_MEMBER)
    require_may_play(teacher, now=now)
    _require_room_for_a_class(teacher)
    classroom = Classroom.objects.create(name=name, created_at=now)
    classroom.teachers.add(teacher)
    return classroom


@transaction.atomic
def change_settings(
    *,
    class_id: int,
    by: int,
    name: str,
    strangers: bool,
    mesh: bool,
    names_outside: str,
    now: datetime,
) -> None:
    pupil_ids = list(lock_players(*pupil_ids_of(class_id)))
    with teaching(class_id, by, now) as classroom:
        classroom.name, classroom.names_outside = name, names_outside
        classroom.strangers, classroom.mesh = strangers, mesh
        classroom.save()
        apply_rules(classroom, pupil_ids, now)


def apply_rules(classroom: Classroom, pupil_ids: list[int], now: datetime) -> None:
    """Stops what the class doesn't allow. Games that are on go on. Hold these pupils' locks."""
    if not classroom.strangers:
        Search.objects.filter(player__in=pupil_ids).delete()
    if not classroom.mesh or classroom.archived:
        # All at once, since a pupil at a time would lock them out of order.
        lock_unfinished(Game.objects.waiting().played_by(*pupil_ids).filter(over_mesh=True))
        for account in Account.objects.filter(pk__in=pupil_ids, enabled=True):
            mesh.turn_off(player_id=account.pk, now=now)


def sign_out(pupil_ids: list[int], now: datetime) -> None:
    """Ends their sessions and sockets, and their sharing of a device. Hold their locks."""
    # Django ends every session that was begun under another password, even an unusable one.
    Player.objects.filter(pk__in=pupil_ids).update(
        password=make_password(None), socket_epoch=F("socket_epoch") + 1
    )
    Pupil.objects.filter(pk__in=pupil_ids).update(signed_in_at=None)
    hub.touch(ME, pupil_ids)
    end_sharing_of(pupil_ids, now)


def sign_companion_out(*, game: Game, now: datetime) -> None:
    """A pupil is at one device at a time, which also frees the one that they came from."""
    if (companion := companion_in(game)).is_pupil:
        sign_out([companion.pk], now)


@transaction.atomic
def set_archived(*, class_id: int, on: bool, now: datetime, by: int | None = None) -> None:
    """Its pupils can't sign in, and nothing is deleted. Without `by`, a moderator did it."""
    pupil_ids = list(lock_players(*pupil_ids_of(class_id)))
    classroom = lock_class(class_id)
    if by is not None:
        require_teacher(classroom, by, now)
    classroom.archived, classroom.door_open_until = on, None
    classroom.save()
    if on:
        sign_out(pupil_ids, now)
        apply_rules(classroom, pupil_ids, now)
    hub.touch(CLASS, [class_id])


@transaction.atomic
def invite_teacher(*, class_id: int, by: int, player_id: int, now: datetime) -> None:
    member = lock_players(player_id).get(player_id)
    with teaching(class_id, by, now, even_archived=True) as classroom:
        if member is None or not member.is_member or either_blocks(by, player_id):
            raise RefusedError(Refusal.CANNOT_ORGANISE)
        if not classroom.teachers.filter(pk=player_id).exists():
            _require_room_for_a_class(member)
            classroom.invited.add(member)


@transaction.atomic
def answer_invitation(*, class_id: int, by: int, accept: bool, now: datetime) -> None:
    member, classroom = lock_player(by), lock_class(class_id)
    if not classroom.invited.filter(pk=by).exists():
        raise RefusedError(Refusal.OUT_OF_DATE)
    classroom.invited.remove(member)
    if accept:
        require_may_play(member, now=now)
        _require_room_for_a_class(member)
        classroom.teachers.add(member)
    hub.touch(CLASS, [class_id])


def _require_room_for_a_class(teacher: Player) -> None:
    if teacher.teaching.count() >= MOST_CLASSES:
        raise RefusedError(Refusal.TOO_MANY_CLASSES)


def remove_teacher(*, class_id: int, by: int, player_id: int, now: datetime) -> None:
    with teaching(class_id, by, now, even_archived=True) as classroom:
        if not classroom.teachers.exclude(pk=player_id).exists():
            raise RefusedError(Refusal.LAST_TEACHER)
        classroom.teachers.remove(player_id)
        classroom.invited.remove(player_id)


def taught_alone_by(player_id: int) -> QuerySet[Classroom]:
    theirs = Classroom.objects.filter(pk__in=Classroom.objects.filter(teachers=player_id))
    return theirs.alias(count=Count("teachers")).filter(count=1)


def refuse_leaving_classes_behind(*, player_id: int) -> None:
    """Locked, or two teachers who leave together could each count on the other."""
    ids = list(Classroom.objects.filter(teachers=player_id).values_list("pk", flat=True))
    list(Classroom.objects.filter(pk__in=ids).select_for_update(no_key=True).order_by("pk"))
    if taught_alone_by(player_id).exists():
        raise RefusedError(Refusal.HAS_CLASSES)


def forget_player(*, player_id: int, now: datetime) -> None:
    Classroom.teachers.through.objects.filter(player=player_id).delete()
    Classroom.invited.through.objects.filter(player=player_id).delete()
    Pupil.objects.filter(pk=player_id).delete()


def release_new_member(*, player_id: int, now: datetime) -> None:
    """A pupil who has signed up takes their games along, and leaves their real name behind."""
    Pupil.objects.filter(pk=player_id, player__kind=Player.Kind.MEMBER).delete()
