"""A page judges each move at once, and then reports the moves, which are judged again here."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, timedelta

from django.db import transaction

from live.refusals import Refusal, RefusedError
from players.actions import lock_player, require_may_play
from puzzles import choosing, shipped
from puzzles.models import Attempt, PuzzleRecord, SolvedDay, Sprint
from puzzles.puzzle import Puzzle
from ratings import glicko
from ratings.glicko import Strength

PUZZLE_DEVIATION = 100
# Knowing the theme is half the answer, so such a try counts for less. By whether it was right.
THEMED_WEIGHTS = {True: 0.2, False: 0.7}
SPRINT_LASTS, WRONG_COSTS = timedelta(minutes=3), timedelta(seconds=10)
# For an answer that was on its way when the time ran out.
SPRINT_GRACE = timedelta(seconds=3)


@contextmanager
def _record_of(player_id: int, now: datetime) -> Iterator[PuzzleRecord]:
    """A player's lock guards all their rows here."""
    with transaction.atomic():
        require_may_play(lock_player(player_id), now=now)
        record, _ = PuzzleRecord.objects.get_or_create(player_id=player_id)
        yield record
        record.save()


def report_try(
    *,
    player_id: int,
    puzzle: Puzzle,
    moves: str,
    now: datetime,
    slipped: bool = False,
    themed: bool = False,
    day: date | None = None,
) -> Attempt:
    """`moves` are the player's own. `slipped` says that a hint or a wrong move came before them."""
    solved = moves == puzzle.answer
    clean = solved and not slipped
    with _record_of(player_id, now) as record:
        attempt = Attempt.objects.filter(player=player_id, puzzle=puzzle.id).first()
        if attempt is None:
            attempt = Attempt(player_id=player_id, puzzle=puzzle.id, at=now, right=clean)
            attempt.missed = not clean
            attempt.rating_change = _rate(record, puzzle, clean, themed, now)
        attempt.missed &= not clean
        attempt.solved_at = attempt.solved_at or (now if solved else None)
        attempt.save()
        if solved and day and choosing.daily(day) == puzzle:
            SolvedDay.objects.get_or_create(player_id=player_id, day=day)
    return attempt


def _rate(record: PuzzleRecord, puzzle: Puzzle, right: bool, themed: bool, now: datetime) -> int:
    before = record.at(now)
    after = glicko.after_game(before, Strength(puzzle.rating, PUZZLE_DEVIATION, 0.06), right)
    weight = THEMED_WEIGHTS[right] if themed else 1
    for name, was in vars(before).items():
        setattr(record, name, was + weight * (getattr(after, name) - was))
    record.rated_at = now
    return round(record.rating) - round(before.rating)


def start_sprint(*, player_id: int, now: datetime) -> Sprint:
    """A second tab joins the one that is running."""
    with _record_of(player_id, now):
        sprint = Sprint.objects.filter(player=player_id).first()
        if sprint is None or not sprint.is_running(now):
            ids = [each.id for each in choosing.for_sprint(random.Random())]
            sprint = Sprint(player_id=player_id, puzzles=ids, ends_at=now + SPRINT_LASTS)
            sprint.save()
    return sprint


def answer_in_sprint(*, player_id: int, puzzle_id: str, moves: str, now: datetime) -> Sprint:
    """An answer that is late or repeated changes nothing."""
    with _record_of(player_id, now) as record:
        sprint = Sprint.objects.filter(player=player_id).first()
        if sprint is None:
            raise RefusedError(Refusal.OUT_OF_DATE)
        if sprint.is_running(now - SPRINT_GRACE) and sprint.puzzles[sprint.answered] == puzzle_id:
            sprint.answered += 1
            if moves == shipped.by_id()[puzzle_id].answer:
                sprint.solved += 1
            else:
                sprint.ends_at -= WRONG_COSTS
            sprint.save()
            record.best_sprint = max(record.best_sprint, sprint.solved)
    return sprint


def hand_over_puzzles(*, guest_id: int, member_id: int, now: datetime) -> None:
    """Where both have something, the member's stands, but for the better sprint."""
    if (guests := PuzzleRecord.objects.filter(player=guest_id).first()) is None:
        return
    record = PuzzleRecord.objects.filter(player=member_id).first() or guests
    best = max(record.best_sprint, guests.best_sprint)
    record = record if record.rated_at else guests
    record.player_id, record.best_sprint = member_id, best
    record.save()
    tried = Attempt.objects.filter(player=member_id).values("puzzle")
    Attempt.objects.filter(player=guest_id).exclude(puzzle__in=tried).update(player=member_id)
    days = SolvedDay.objects.filter(player=member_id).values("day")
    SolvedDay.objects.filter(player=guest_id).exclude(day__in=days).update(player=member_id)
    forget_puzzles(player_id=guest_id, now=now)


def forget_puzzles(*, player_id: int, now: datetime) -> None:
    for model in (Attempt, SolvedDay, Sprint, PuzzleRecord):
        model.objects.filter(player=player_id).delete()
