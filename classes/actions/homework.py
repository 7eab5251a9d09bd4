import random
from collections.abc import Sequence
from datetime import date, datetime

from classes.actions.teaching import teaching
from classes.models import Homework
from live.refusals import Refusal, RefusedError
from puzzles.choosing import for_set

MOST_HOMEWORK = 60


def set_homework(
    *,
    class_id: int,
    by: int,
    kind: str,
    parts: Sequence[str],
    due: date,
    now: datetime,
    theme: str = "",
) -> Homework:
    with teaching(class_id, by, now) as classroom:
        if classroom.homework.count() >= MOST_HOMEWORK:
            raise RefusedError(Refusal.TOO_MUCH_HOMEWORK)
        return classroom.homework.create(
            kind=kind, parts=list(parts), theme=theme, due=due, set_at=now
        )


def set_puzzles(
    *, class_id: int, by: int, theme: str, grade: str, count: int, due: date, now: datetime
) -> Homework:
    """The whole class gets the same ones, so that it can go over them together."""
    kind = Homework.Kind.PUZZLES
    earlier = Homework.objects.filter(classroom=class_id, kind=kind)
    used = {part for each in earlier for part in each.parts}
    ids = [each.id for each in for_set(theme, grade, count, random.Random(), used)]
    return set_homework(
        class_id=class_id, by=by, kind=kind, parts=ids, theme=theme, due=due, now=now
    )


def remove_homework(*, class_id: int, by: int, homework_id: int, now: datetime) -> None:
    with teaching(class_id, by, now) as classroom:
        classroom.homework.filter(pk=homework_id).delete()
