"""What an organiser decides about one board."""

from collections.abc import Sequence
from datetime import datetime

from games.actions import arbitrating, lock_game
from games.models import Game
from games.rules.mangala import STONES
from games.rules.protocol import Seat
from live.refusals import Refusal, RefusedError
from tournaments.actions.editing import Edit, nudge, organising
from tournaments.models import Pairing, Round
from tournaments.outcomes import Score, final_result, result_of, was_played
from tournaments.systems.records import Result, System

ADDED_TIME_MS = 60_000
# Beyond the match's own, for a knockout's deciding sets.
MOST_DECIDING_SETS = 9


def set_result(
    *,
    tournament_id: int,
    by: int,
    pairing_id: int,
    seen: int,
    result: Result | None,
    now: datetime,
    sets: Score = None,
    stones: Score = None,
) -> None:
    """`seen` is the board's version on the organiser's page. None clears the result."""
    with organising(tournament_id, by, now) as edit:
        pairing = edit.board(pairing_id)
        if pairing.round.status != Round.Status.STARTED:
            raise RefusedError(Refusal.OUT_OF_DATE)
        scores = (sets and list(sets), stones and list(stones)) if result else (None, None)
        same_result = pairing.outcome == result
        if same_result and (
            scores == (pairing.sets, pairing.stones)
            or (seen != pairing.version and not any(scores))
        ):
            return
        if seen != pairing.version or _has_just_ended(edit, pairing):
            raise RefusedError(Refusal.RESULT_CHANGED)
        if result is None:
            _reopen(edit, pairing)
        else:
            _check(edit, result, sets, stones)
        record(edit, pairing, result, Pairing.Source.ORGANISER, *scores)
        nudge(edit.pairings.filter(pk=pairing.pk))


def _has_just_ended(edit: Edit, pairing: Pairing) -> bool:
    """Its game has a result that the timer is about to take."""
    return not pairing.result and bool(final_result(edit.tournament, pairing.game))


def _check(edit: Edit, result: Result, sets: Score, stones: Score) -> None:
    knockout, most_sets = edit.tournament.system is System.KNOCKOUT, edit.tournament.sets
    if knockout and result is Result.DRAW:
        raise RefusedError(Refusal.NO_DRAWS)
    most_sets += MOST_DECIDING_SETS if knockout else 0
    if sets:
        _require_agreement(result, sets)
        if sum(sets) not in range(1, most_sets + 1):
            raise RefusedError(Refusal.BAD_SCORE)
    if stones and (not result.played or sum(stones) > most_sets * STONES):
        raise RefusedError(Refusal.BAD_SCORE)
    # One set that was played out. Of several, the loser may well have the most stones.
    if stones and edit.tournament.sets == 1 and sum(stones) == STONES:
        _require_agreement(result, stones)


def _require_agreement(result: Result, score: Sequence[float]) -> None:
    if Result.of_score(score) is not result:
        raise RefusedError(Refusal.BAD_SCORE)


def _reopen(edit: Edit, pairing: Pairing) -> None:
    """Only in the latest round, since a round closes with all of its results."""
    if edit.started.filter(number__gt=pairing.round.number).exists():
        raise RefusedError(Refusal.OUT_OF_DATE)
    edit.discard_coming()
    _let_go_of_finished_game(pairing)


def _let_go_of_finished_game(pairing: Pairing) -> None:
    if pairing.game and not pairing.game.goes_on:
        pairing.game = None
        pairing.save(update_fields=["game"])


def record(
    edit: Edit,
    pairing: Pairing,
    result: Result | None,
    source: str,
    sets: Score = None,
    stones: Score = None,
) -> None:
    """Every result is written here."""
    kind = "cleared" if result is None else "corrected" if pairing.result else "result"
    facts = {
        "entrant": pairing.a_id,
        "other": pairing.b_id,
        "result": result,
        "was": pairing.result,
    }
    edit.log(kind, round=pairing.round.number, board=pairing.number, **facts)
    pairing.result, pairing.source = result or "", source if result else ""
    pairing.sets, pairing.stones, pairing.version = sets, stones, pairing.version + 1
    pairing.save(update_fields=["result", "source", "sets", "stones", "version"])
    edit.coming.filter(outdated="").update(outdated=Round.Outdated.RESULTS)


def forfeit(edit: Edit, pairing: Pairing, *, loser: int) -> None:
    """Someone who gives up a game that was under way has played it."""
    if _has_just_ended(edit, pairing):
        return
    begun = pairing.game is not None and was_played(pairing.game)
    record(edit, pairing, Result.of(1 - loser, forfeit=not begun), Pairing.Source.ORGANISER)
    nudge(edit.pairings.filter(pk=pairing.pk))


def set_on_wood(*, tournament_id: int, by: int, pairing_id: int, on: bool, now: datetime) -> None:
    """Moving to screens also starts a board afresh whose game stopped without a result."""
    with organising(tournament_id, by, now) as edit:
        pairing = edit.board(pairing_id)
        if pairing.result or _has_just_ended(edit, pairing):
            raise RefusedError(Refusal.OUT_OF_DATE)
        game = pairing.game
        stopped = game is not None and not (game.goes_on or result_of(game))
        if stopped:
            _let_go_of_finished_game(pairing)
        if stopped or pairing.on_wood != on:
            pairing.on_wood = on
            pairing.save(update_fields=["on_wood"])
            edit.log(
                "on_wood" if on else "on_screens", round=pairing.round.number, board=pairing.number
            )
            nudge(edit.pairings.filter(pk=pairing.pk))


def add_time(*, tournament_id: int, by: int, pairing_id: int, seat: Seat, now: datetime) -> None:
    with organising(tournament_id, by, now) as edit:
        pairing = edit.board(pairing_id)
        game = lock_game(pairing.game_id) if pairing.game_id else None
        if game is None or game.status != Game.Status.ACTIVE or game.terms.clock is None:
            raise RefusedError(Refusal.OUT_OF_DATE)
        arbitrating.add_time(game, seat, ADDED_TIME_MS, now=now)
        edit.log("time_added", entrant=pairing.entrants[seat].pk)
