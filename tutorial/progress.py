"""The lessons that each player has completed."""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction

from players.actions import lock_player
from players.models import Player
from tutorial.lessons import LESSONS
from tutorial.models import CompletedLesson


def lessons_of(player_id: int) -> list[str]:
    done = set(CompletedLesson.objects.filter(player=player_id).values_list("slug", flat=True))
    return [each.topic.slug for each in LESSONS if each.topic.slug in done]


def merge_lessons(*, player_id: int, slugs: Collection[str], now: datetime) -> list[str]:
    """Adds those that a device remembers, and returns all. Unknown ones are passed over."""
    if new := {each.topic.slug for each in LESSONS}.intersection(slugs) - {*lessons_of(player_id)}:
        with transaction.atomic():
            if lock_player(player_id).kind != Player.Kind.DELETED:
                rows = [CompletedLesson(player_id=player_id, slug=slug, at=now) for slug in new]
                CompletedLesson.objects.bulk_create(rows, ignore_conflicts=True)
    return lessons_of(player_id)


def hand_over_lessons(*, guest_id: int, member_id: int, now: datetime) -> None:
    guests = CompletedLesson.objects.filter(player=guest_id)
    guests.exclude(slug__in=lessons_of(member_id)).update(player=member_id)
    guests.delete()


def forget_lessons(*, player_id: int, now: datetime) -> None:
    CompletedLesson.objects.filter(player=player_id).delete()
