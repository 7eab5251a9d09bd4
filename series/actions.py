"""Every change to a series. Its rows are the last rows that a transaction locks."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import cast

from django.db import transaction

from games.actions import (
    challenge_again,
    limit_new_games,
    lock_game,
    read_game,
    require_seat,
    start_game,
)
from games.actions.switches import require_game_on
from games.models import Game
from games.rules.protocol import Seat, other
from live import statements
from live.hub import hub
from live.limits import spend
from live.refusals import Refusal, RefusedError
from players.actions import lock_players, require_may_play
from players.rows import either_blocks
from series import matches, requests, rows
from series.feeds import REMATCHES, SERIES
from series.models import Match, Series, SeriesGame, recent_since

Rematch = SeriesGame.Rematch

# An unanswered request lasts a minute, so asking again after one never reaches this.
ASKS_A_MINUTE = 5


def ask_rematch(*, game_id: str, player_id: int, now: datetime) -> None:
    """A yes that meets the opponent's starts the game. Asking twice is asking once."""
    game, seat = _finished_game(game_id, player_id)
    if game.break_ends_at:  # from a program that knows nothing of matches
        matches.next_set(game_id=game_id, player_id=player_id, now=now)
        return
    if game.terms.at_leisure:
        rematch_by_challenge(game_id=game_id, player_id=player_id, now=now)
        return
    with _deciding(game, now) as series_game:
        if series_game.rematch == Rematch.ASKED:
            if series_game.rematch_seat != seat:
                _start_rematch(series_game, now)
            return
        if series_game.askable_until is None:
            raise RefusedError(Refusal.SERIES_OVER)
        if now >= series_game.askable_until:
            raise RefusedError(Refusal.TOO_LATE)
        require_game_on(game.rules_key)
        opponent = series_game.game.player_at(other(seat))
        require_may_play(series_game.game.player_at(seat), opponent, now=now)
        if opponent.is_bot:
            limit_new_games(player_id)
            _start_rematch(series_game, now)
            return
        key = f"rematch:{game_id}:{seat}"
        spend(key, limit=ASKS_A_MINUTE, window_s=60, code=Refusal.ASKING_TOO_OFTEN)
        if opponent.online:
            requests.hold(game_id, now)
            _record(series_game, Rematch.ASKED, seat)
        else:
            _record(series_game, Rematch.GONE, other(seat))


@transaction.atomic
def rematch_by_challenge(*, game_id: str, player_id: int, now: datetime) -> Game:
    """For a game at leisure. Returns the challenge, or the next game if there is one."""
    game, seat = _finished_game(game_id, player_id)
    if not game.terms.at_leisure:
        raise RefusedError(Refusal.NOT_AT_LEISURE)
    lock_players(*game.player_ids)
    if game.terms.in_match and lock_game(game_id).break_ends_at:
        matches.next_set(game_id=game_id, player_id=player_id, now=now)
    if following := Game.objects.filter(in_series__previous=game_id).first():
        return following
    limit_new_games(player_id)
    return challenge_again(previous=game, seat=seat, starter=_next_starter(game), now=now)


def answer_rematch(*, game_id: str, player_id: int, accept: bool, now: datetime) -> None:
    """Unlike asking, a yes that comes too late does not become a request of its own."""
    game, seat = _finished_game(game_id, player_id)
    if game.break_ends_at and accept:
        matches.next_set(game_id=game_id, player_id=player_id, now=now)
        return
    with _deciding(game, now) as series_game:
        _require_request(series_game, other(seat))
        if accept:
            _start_rematch(series_game, now)
        else:
            _record(series_game, Rematch.DECLINED, seat)


def withdraw_rematch(*, game_id: str, player_id: int, now: datetime) -> None:
    game, seat = _finished_game(game_id, player_id)
    with _deciding(game, now) as series_game:
        _require_request(series_game, seat)
        _record(series_game, Rematch.WITHDRAWN, seat)


def end_lapsed_request(*, game_id: str, now: datetime) -> None:
    """Ends a request whose time is up, or whose process is dead. Safe to call at any time."""
    request = requests.find(game_id)
    if request is None or now >= request.deadline_at:
        with transaction.atomic():
            for series_game in _lock_open([game_id]):
                _end_if_lapsed(series_game, now)


def add_to_series(*, game: Game, previous: Game | None) -> None:
    """Call in the transaction that starts the game."""
    before = rows.of_game(previous.pk)[0] if previous else None
    series_game = SeriesGame(game=game, previous=before, number=before.number + 1 if before else 1)
    series_game.series_id = before.series_id if before else Series.objects.create().pk
    if before and game.terms.set_number > 1:
        series_game.match_id = before.match_id
    elif game.terms.in_match:
        series_game.match = Match.objects.create(sets=game.terms.sets)
    statements.save(series_game)
    hub.touch(SERIES, [series_game.series_id])


def close_if_no_rematch(*, game: Game) -> None:
    """After an arranged game, or a block that was made during the game."""
    if game.terms.arranged or (game.player1_id and either_blocks(*game.player_ids)):
        for series_game in _lock_open([game.pk]):
            _record(series_game, Rematch.CLOSED, None)


def mark_elsewhere(*, player_ids: list[int], now: datetime) -> None:
    """These players have moved on to another game or a search. Hold their locks."""
    for series_game in _lock_open(pk for pk, *_ in rows.undecided(player_ids, recent_since(now))):
        if series_game.askable_until is not None:
            seat = 0 if series_game.game.player0_id in player_ids else 1
            _record(series_game, Rematch.ELSEWHERE, seat)


def close_series(*, player_id: int, against: int | None = None, now: datetime) -> None:
    """No rematch for this player, with anyone or with one opponent. Hold their lock."""
    undecided = rows.undecided([player_id], recent_since(now))
    for series_game in _lock_open(pk for pk, _, *seated in undecided if against in (None, *seated)):
        _record(series_game, Rematch.CLOSED, None)


def close_series_between(*, one_id: int, another_id: int, now: datetime) -> None:
    close_series(player_id=one_id, against=another_id, now=now)


def close_series_with_oneself(*, guest_id: int, member_id: int, now: datetime) -> None:
    close_series(player_id=guest_id, against=member_id, now=now)


def end_requests_of(*, player_id: int, now: datetime) -> None:
    """This player has gone offline. Hold their lock."""
    undecided = rows.undecided([player_id], recent_since(now))
    for series_game in _lock_open(pk for pk, rematch, *_ in undecided if rematch == Rematch.ASKED):
        if series_game.rematch == Rematch.ASKED:
            _record(series_game, Rematch.GONE, series_game.game.seat_of(player_id))


def announce_return(*, player_id: int, now: datetime) -> None:
    """To whoever was told that this player had gone."""
    for _, rematch, *player_ids in rows.undecided([player_id], recent_since(now)):
        if rematch == Rematch.GONE:
            hub.touch(REMATCHES, player_ids)


def _finished_game(game_id: str, player_id: int) -> tuple[Game, Seat]:
    game = read_game(game_id)
    seat = require_seat(game, player_id)
    if game.status != Game.Status.FINISHED or game.started_at is None:
        raise RefusedError(Refusal.NOT_FINISHED)
    return game, seat


@contextmanager
def _deciding(game: Game, now: datetime) -> Iterator[SeriesGame]:
    refusal = None
    with transaction.atomic():
        lock_players(*game.player_ids)
        locked_game = lock_game(game.pk)
        (series_game,) = rows.locked(game.pk)
        series_game.game = locked_game
        if series_game.rematch == Rematch.STARTED:
            raise RefusedError(Refusal.SUPERSEDED)
        _end_if_lapsed(series_game, now)
        try:
            # A savepoint: a lapse found just now is kept, so both players hear the same reason.
            with transaction.atomic():
                yield series_game
        except RefusedError as error:
            refusal = error
    if refusal:
        raise refusal


def _lock_open(game_ids: Iterable[str]) -> list[SeriesGame]:
    """Those whose rematch is still undecided once they are locked."""
    locked = [each for pk in sorted(game_ids) for each in rows.locked(pk)]
    undecided = [each for each in locked if each.rematch not in SeriesGame.FINAL]
    for series_game in undecided:
        series_game.game = read_game(series_game.pk)
    return undecided


def _require_request(series_game: SeriesGame, seat: Seat) -> None:
    if series_game.rematch != Rematch.ASKED or series_game.rematch_seat != seat:
        raise RefusedError(Refusal.NO_REQUEST)


def _end_if_lapsed(series_game: SeriesGame, now: datetime) -> None:
    if series_game.rematch != Rematch.ASKED:
        return
    request = requests.find(series_game.pk)
    if request is None:
        _record(series_game, Rematch.RESTARTED, None)
    elif now >= request.deadline_at:
        _record(series_game, Rematch.UNANSWERED, other(cast(Seat, series_game.rematch_seat)))


def _next_starter(game: Game) -> Seat:
    """Not who began this game or its match, unless it was aborted at the start."""
    starter, number = cast(Seat, game.starter), game.terms.set_number
    if game.terms.set_up and game.terms.bot_seat is not None:
        return starter  # another try at the same side of the position
    if number == 1 and game.ending == Game.Ending.ABORTED:
        return starter
    return other(starter) if number % 2 else starter


def _start_rematch(series_game: SeriesGame, now: datetime) -> None:
    game = series_game.game
    # First, or the new game would count as these players having gone elsewhere.
    _record(series_game, Rematch.STARTED, None)
    start_game(
        players=(game.player_at(0), game.player_at(1)),
        kind=game.kind,
        rules_key=game.rules_key,
        terms=game.terms.for_rematch(),
        starter=_next_starter(game),
        previous=game,
        now=now,
    )


def _record(series_game: SeriesGame, rematch: SeriesGame.Rematch, seat: int | None) -> None:
    series_game.rematch, series_game.rematch_seat = rematch, seat
    statements.update(series_game, "rematch", "rematch_seat")
    hub.touch(REMATCHES, series_game.game.player_ids)
