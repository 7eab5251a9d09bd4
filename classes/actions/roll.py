"""Who is in a class."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from django.db import transaction

from classes.actions.teaching import (
    apply_rules,
    lock_class,
    pupil_ids_of,
    set_archived,
    sign_out,
    teaching,
)
from classes.lists.readings import ListedPupil
from classes.models import Classroom, Pupil, new_card_code
from live.refusals import Refusal, RefusedError
from players.actions import create_pupils, erase_player, lock_players
from players.typed_names import plain_key

MOST_IN_A_CLASS = 500
MOST_TAUGHT = 5000


class Roll:
    """A teacher's pupils, to tell who in a list is new."""

    def __init__(self, teacher_id: int) -> None:
        taught = Pupil.objects.filter(classroom__teachers=teacher_id).select_related("classroom")
        self.pupils = list(taught)

    def known_as(self, listed: Sequence[ListedPupil], class_id: int | None) -> list[Pupil | None]:
        """For each, the pupil that they are already. A number counts for more than a name."""
        by_both = {(p.number, plain_key(p.name)): p for p in self.pupils if p.number}
        in_class = [each for each in self.pupils if each.classroom_id == class_id]
        by_number = {each.number: each for each in in_class if each.number}
        found = [
            by_number.get(each.number or "")
            or by_both.get((each.number or "", plain_key(each.name)))
            for each in listed
        ]
        taken = {pupil.pk for pupil in found if pupil}
        unmatched = [(plain_key(each.name), each) for each in in_class if each.pk not in taken]
        for at, each in enumerate(listed):
            key = plain_key(each.name)
            same = (
                pair
                for pair in unmatched
                if pair[0] == key and not (each.number and pair[1].number)
            )
            if found[at] is None and (pair := next(same, None)):
                found[at] = pair[1]
                unmatched.remove(pair)
        return found


def add_pupils(*, class_id: int, by: int, listed: Sequence[ListedPupil], now: datetime) -> int:
    """Returns how many were new."""
    with teaching(class_id, by, now) as classroom:
        roll = Roll(by)
        known = roll.known_as(listed, class_id)
        new = [each for each, pupil in zip(listed, known, strict=True) if pupil is None]
        _require_room(classroom, len(new))
        if len(roll.pupils) + len(new) > MOST_TAUGHT:
            raise RefusedError(Refusal.TOO_MANY_PUPILS)
        pupils = [
            Pupil(player=player, classroom=classroom, name=each.name, number=each.number or "")
            for each, player in zip(new, create_pupils(len(new), now=now), strict=True)
        ]
        _tell_apart(classroom, pupils)
        Pupil.objects.bulk_create(pupils)
        return len(new)


def _require_room(classroom: Classroom, more: int) -> None:
    if classroom.pupils.count() + more > MOST_IN_A_CLASS:
        raise RefusedError(Refusal.CLASS_FULL)


def _tell_apart(classroom: Classroom, pupils: list[Pupil]) -> None:
    others = classroom.pupils.exclude(pk__in=[each.pk for each in pupils]).order_by("namesake")
    highest = Counter({plain_key(name): n for name, n in others.values_list("name", "namesake")})
    for pupil in pupils:
        highest[plain_key(pupil.name)] += 1
        pupil.namesake = highest[plain_key(pupil.name)]


def _pupil(classroom: Classroom, pupil_id: int) -> Pupil:
    pupil = classroom.pupils.filter(pk=pupil_id).first()
    if pupil is None:
        raise RefusedError(Refusal.OUT_OF_DATE)
    return pupil


def edit_pupil(
    *, class_id: int, by: int, pupil_id: int, name: str, number: str, now: datetime
) -> None:
    with teaching(class_id, by, now, even_archived=True) as classroom:
        pupil = _pupil(classroom, pupil_id)
        renamed, pupil.name, pupil.number = plain_key(name) != plain_key(pupil.name), name, number
        if renamed:
            _tell_apart(classroom, [pupil])
        pupil.save(update_fields=["name", "number", "namesake"])


@transaction.atomic
def sign_pupil_out(
    *, class_id: int, by: int, pupil_id: int, now: datetime, new_card: bool = False
) -> None:
    """After a wrong tap, or with a `new_card` in place of one that was lost."""
    lock_players(pupil_id)
    with teaching(class_id, by, now) as classroom:
        pupil = _pupil(classroom, pupil_id)
        if new_card:
            pupil.card_code = new_card_code()
            pupil.save(update_fields=["card_code"])
        sign_out([pupil_id], now)


def set_released(*, class_id: int, by: int, pupil_id: int, on: bool, now: datetime) -> None:
    with teaching(class_id, by, now) as classroom:
        pupil = _pupil(classroom, pupil_id)
        pupil.released = on
        pupil.save(update_fields=["released"])


@transaction.atomic
def move_pupils(*, class_id: int, by: int, pupil_ids: list[int], to: int, now: datetime) -> None:
    """They keep their cards, games and lessons."""
    lock_players(*pupil_ids)
    for each in sorted({class_id, to}):
        lock_class(each)
    with teaching(class_id, by, now, even_archived=True) as old, teaching(to, by, now) as new:
        pupils = list(old.pupils.filter(pk__in=pupil_ids))
        if len(pupils) != len(set(pupil_ids)) or old == new:
            raise RefusedError(Refusal.OUT_OF_DATE)
        _require_room(new, len(pupils))
        _tell_apart(new, pupils)
        for pupil in pupils:
            pupil.classroom = new
        Pupil.objects.bulk_update(pupils, ["classroom", "namesake"])
        apply_rules(new, pupil_ids, now)


@transaction.atomic
def delete_pupil(*, class_id: int, by: int, pupil_id: int, now: datetime) -> None:
    """As an account is deleted: opponents keep their games, with nothing of the child in them."""
    players = lock_players(pupil_id)
    with teaching(class_id, by, now, even_archived=True) as classroom:
        if classroom.pupils.filter(pk=pupil_id).exists():
            erase_player(players[pupil_id], now=now)


def delete_class(*, class_id: int, by: int, now: datetime) -> None:
    """A pupil at a time, so that games go on meanwhile. Cut short, it leaves an archived class."""
    set_archived(class_id=class_id, by=by, on=True, now=now)
    for pupil_id in pupil_ids_of(class_id):
        delete_pupil(class_id=class_id, by=by, pupil_id=pupil_id, now=now)
    with teaching(class_id, by, now, even_archived=True) as classroom:
        if classroom.pupils.exists():
            raise RefusedError(Refusal.OUT_OF_DATE)
        classroom.delete()
