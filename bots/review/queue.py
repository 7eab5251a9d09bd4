"""The reviews that wait for work. They are rows, so a restart loses nothing."""

import logging
import secrets
from concurrent.futures.process import BrokenProcessPool
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q, QuerySet

from bots import pool
from bots.analysis.lines import Line
from bots.keeper import keeper
from bots.models import Review
from bots.review.findings import ReviewStage, Study
from games.models import Game
from games.positions import with_mover
from games.rules.position_text import write_position
from games.uptime import act
from live import background
from live.database import in_thread
from live.limits import Allowance
from live.peers import sweep
from live.refusals import Refusal, RefusedError

logger = logging.getLogger(__name__)

GAMES_IN_TEN_MINUTES = 15
TRIED_MOVES_A_MINUTE = 40
MOST_WAITING = 600
ENTERED_KEPT_FOR = timedelta(days=30)
HELD_FOR = timedelta(seconds=10)
# The first step compiles the solver, at the lowest priority.
LONGEST_STEP_S = 120

_HOLDER = secrets.token_hex(16)


def _waiting() -> QuerySet[Review]:
    return Review.objects.filter(stage__lt=ReviewStage.DONE)


def _subject(game: Game | Line, line: str) -> dict[str, Any]:
    if isinstance(game, Line):
        return {"game": None, "entered": f"{_set_up(game)} {game.moves}", "line": line}
    return {"game": game, "line": line}


def _set_up(game: Game | Line) -> str | None:
    return (
        write_position(with_mover(game.start, 0)) if isinstance(game, Line) else game.terms.set_up
    )


def stored_review(game: Game | Line, line: str) -> Review | None:
    return Review.objects.filter(**_subject(game, line)).first()


def request_review(
    *, game: Game | Line, line: str, player_id: int, address: str, now: datetime
) -> Review:
    """Asking for one that exists is free."""
    if review := stored_review(game, line):
        return review
    alike = _waiting().exclude(line="") if line else _waiting().filter(line="")
    if alike.count() >= MOST_WAITING:
        raise RefusedError(Refusal.REVIEWS_BUSY)
    if line:
        codes = Refusal.TOO_FAST, Refusal.MANY_TRIED_HERE
        allowance = Allowance("tried", TRIED_MOVES_A_MINUTE, 60, *codes)
    else:
        codes = Refusal.MANY_REVIEWS, Refusal.MANY_REVIEWS_HERE
        allowance = Allowance("reviews", GAMES_IN_TEN_MINUTES, 600, *codes)
    allowance.spend(player_id=player_id, address=address)
    study = Study(line or "".join(game.moves), first_ply=len(line), set_up=_set_up(game))
    defaults = {"study": study.stored(), "held_until": now, "requested_at": now}
    review, _ = Review.objects.get_or_create(**_subject(game, line), defaults=defaults)
    background.after_commit(_work)
    return review


def claim_next(*, holder: str, now: datetime) -> Review | None:
    """First looks come first, then tried moves, which are short, and then the oldest."""
    free = _waiting().filter(Q(holder=holder) | Q(held_until__lte=now))
    ranked = free.alias(deep=~Q(stage=ReviewStage.FIRST_LOOK), whole_game=Q(line=""))
    review = ranked.order_by("deep", "whole_game", "requested_at", "pk").first()
    if review is None or review.holder == holder:
        return review
    claimed = free.filter(pk=review.pk).update(holder=holder, held_until=now + HELD_FOR)
    return review if claimed else None


def save_step(*, review: Review, study: Study, now: datetime) -> None:
    """Of two servers that took the same step, the first one's counts."""
    Review.objects.filter(pk=review.pk, steps=review.steps).update(
        study=study.stored(), stage=study.stage, steps=review.steps + 1, held_until=now + HELD_FOR
    )


def forget_entered(*, now: datetime) -> None:
    """They belong to nobody, and are made again when they are asked for."""
    Review.objects.filter(game=None, requested_at__lt=now - ENTERED_KEPT_FOR).delete()


def start() -> None:
    async def clean_up() -> None:
        await act(forget_entered)

    sweep(_work, every_s=2, may_take_s=LONGEST_STEP_S)
    sweep(clean_up, every_s=60 * 60)


@background.alone
async def _work() -> None:
    try:
        while keeper.ready and (review := await act(claim_next, holder=_HOLDER)):
            await _step(review)
            background.note_progress(_work)
    except BrokenProcessPool:
        logger.warning("The reviews' process died. Its step will be taken again.")


async def _step(review: Review) -> None:
    try:
        study = await pool.review(Study.from_stored(review.study))
    except BrokenProcessPool:
        raise
    except Exception:
        # It would stay first in line for good.
        logger.exception("The review of %s failed, and was dropped", review)
        await in_thread(review.delete)
    else:
        await act(save_step, review=review, study=study)
