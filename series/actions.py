"""Every change to a series. Locks go players, then games, then entries, each in order of id."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import cast

from django.db import transaction

from games.actions import (
    challenge_again,
    limit_new_games,
    read_game,
    require_seat,
    start_game,
    with_players,
)
from games.models import Game
from games.rules.protocol import Seat, other
from live.hub import hub
from live.limits import spend
from live.refusals import RefusedError
from players.actions import lock_players, require_may_play
from players.models import Block
from series import requests
from series.feeds import ENTRY_ROWS, REMATCHES, SERIES
from series.models import Entry, EntryQuerySet, Series

Rematch = Entry.Rematch

# An unanswered request lasts a minute, so asking again after one never reaches this.
ASKS_A_MINUTE = 5


def ask_rematch(*, game_id: str, player_id: int, now: datetime) -> None:
    """A yes that meets the opponent's starts the game. Asking twice is asking once."""
    game, seat = _finished_game(game_id, player_id)
    if game.at_leisure:
        rematch_by_challenge(game_id=game_id, player_id=player_id, now=now)
        return
    with _deciding(game, now) as entry:
        if entry.rematch == Rematch.ASKED:
            if entry.rematch_seat != seat:
                _start_rematch(entry, now)
            return
        if entry.askable_until is None:
            raise RefusedError("series_over")
        if now >= entry.askable_until:
            raise RefusedError("too_late")
        opponent = entry.game.player_at(other(seat))
        require_may_play(entry.game.player_at(seat), opponent, now=now)
        if opponent.is_bot:
            limit_new_games(player_id)
            _start_rematch(entry, now)
            return
        key = f"rematch:{game_id}:{seat}"
        spend(key, limit=ASKS_A_MINUTE, window_s=60, code="asking_too_often")
        if opponent.online:
            requests.hold(game_id, now)
            _record(entry, Rematch.ASKED, seat)
        else:
            _record(entry, Rematch.GONE, other(seat))


@transaction.atomic
def rematch_by_challenge(*, game_id: str, player_id: int, now: datetime) -> Game:
    """For a game at leisure. Returns the challenge, or the next game if there is one."""
    game, seat = _finished_game(game_id, player_id)
    if not game.at_leisure:
        raise RefusedError("not_at_leisure")
    lock_players(*game.player_ids)
    if following := Game.objects.filter(series_entry__previous=game_id).first():
        return following
    limit_new_games(player_id)
    return challenge_again(previous=game, seat=seat, starter=_next_starter(game), now=now)


def answer_rematch(*, game_id: str, player_id: int, accept: bool, now: datetime) -> None:
    """Unlike asking, a yes that comes too late does not become a request of its own."""
    game, seat = _finished_game(game_id, player_id)
    with _deciding(game, now) as entry:
        _require_request(entry, other(seat))
        if accept:
            _start_rematch(entry, now)
        else:
            _record(entry, Rematch.DECLINED, seat)


def withdraw_rematch(*, game_id: str, player_id: int, now: datetime) -> None:
    game, seat = _finished_game(game_id, player_id)
    with _deciding(game, now) as entry:
        _require_request(entry, seat)
        _record(entry, Rematch.WITHDRAWN, seat)


def end_lapsed_request(*, game_id: str, now: datetime) -> None:
    """Ends a request whose time is up, or whose process is dead. Safe to call at any time."""
    request = requests.find(game_id)
    if request is None or now >= request.deadline_at:
        with transaction.atomic():
            for entry in _lock_open(Entry.objects.filter(pk=game_id)):
                _end_if_lapsed(entry, now)


def add_entry(*, game: Game, previous: Game | None) -> None:
    """Call in the transaction that starts the game."""
    if previous is None:
        entry = Entry.objects.create(game=game, series=Series.objects.create(), number=1)
    else:
        before = ENTRY_ROWS.read(previous.pk)[previous.pk]
        entry = Entry.objects.create(
            game=game, series_id=before.series_id, number=before.number + 1, previous=before
        )
    hub.touch(SERIES, [entry.series_id])


def announce_result(*, game: Game) -> None:
    hub.touch(SERIES, [entry.series_id for entry in ENTRY_ROWS.read(game.pk).values()])
    hub.touch(REMATCHES, game.player_ids)


def close_if_blocked(*, game: Game) -> None:
    """For a block that was made during the game."""
    if game.player1_id and Block.objects.between(game.player0_id, game.player1_id).exists():
        for entry in _lock_open(Entry.objects.filter(pk=game.pk)):
            _record(entry, Rematch.CLOSED, None)


def mark_elsewhere(*, player_ids: list[int], now: datetime) -> None:
    """These players have moved on to another game or a search. Hold their locks."""
    for entry in _lock_open(Entry.objects.recent(now, *player_ids)):
        if entry.askable_until is not None:
            seat = 0 if entry.game.player0_id in player_ids else 1
            _record(entry, Rematch.ELSEWHERE, seat)


def close_series(*, player_id: int, against: int | None = None, now: datetime) -> None:
    """No rematch for this player, with anyone or with one opponent. Hold their lock."""
    entries = Entry.objects.recent(now, player_id)
    for entry in _lock_open(entries if against is None else entries.recent(now, against)):
        _record(entry, Rematch.CLOSED, None)


def end_requests_of(*, player_id: int, now: datetime) -> None:
    """This player has gone offline. Hold their lock."""
    for entry in _lock_open(Entry.objects.recent(now, player_id).filter(rematch=Rematch.ASKED)):
        if entry.rematch == Rematch.ASKED:
            _record(entry, Rematch.GONE, entry.game.seat_of(player_id))


def _finished_game(game_id: str, player_id: int) -> tuple[Game, Seat]:
    game = read_game(game_id)
    seat = require_seat(game, player_id)
    if game.status != Game.Status.FINISHED or game.started_at is None:
        raise RefusedError("not_finished")
    return game, seat


@contextmanager
def _deciding(game: Game, now: datetime) -> Iterator[Entry]:
    refusal = None
    with transaction.atomic():
        lock_players(*game.player_ids)
        entry = _lock_entry(game.pk)
        if entry.rematch == Rematch.STARTED:
            raise RefusedError("superseded")
        _end_if_lapsed(entry, now)
        try:
            # A savepoint: a lapse found just now is kept, so both players hear the same reason.
            with transaction.atomic():
                yield entry
        except RefusedError as error:
            refusal = error
    if refusal:
        raise refusal


def _lock_entry(game_id: str) -> Entry:
    entry = ENTRY_ROWS.lock(game_id)[game_id]
    entry.game = with_players(read_game(game_id))
    return entry


def _lock_open(entries: EntryQuerySet) -> list[Entry]:
    """Those whose rematch is still undecided once they are locked."""
    ids = entries.exclude(rematch__in=Entry.FINAL).values_list("pk", flat=True)
    return [entry for entry in map(_lock_entry, sorted(ids)) if entry.rematch not in Entry.FINAL]


def _require_request(entry: Entry, seat: Seat) -> None:
    if entry.rematch != Rematch.ASKED or entry.rematch_seat != seat:
        raise RefusedError("no_request")


def _end_if_lapsed(entry: Entry, now: datetime) -> None:
    if entry.rematch != Rematch.ASKED:
        return
    request = requests.find(entry.pk)
    if request is None:
        _record(entry, Rematch.RESTARTED, None)
    elif now >= request.deadline_at:
        _record(entry, Rematch.UNANSWERED, other(cast(Seat, entry.rematch_seat)))


def _next_starter(game: Game) -> Seat:
    starter = cast(Seat, game.starter)
    return starter if game.ending == Game.Ending.ABORTED else other(starter)


def _start_rematch(entry: Entry, now: datetime) -> None:
    game = entry.game
    # First, or the new game would count as these players having gone elsewhere.
    _record(entry, Rematch.STARTED, None)
    start_game(
        players=(game.player_at(0), game.player_at(1)),
        kind=game.kind,
        rules_key=game.rules_key,
        time_control=game.time_control,
        starter=_next_starter(game),
        previous=game,
        now=now,
    )


def _record(entry: Entry, rematch: Entry.Rematch, seat: int | None) -> None:
    entry.rematch, entry.rematch_seat = rematch, seat
    ENTRY_ROWS.save_changes(entry)
    hub.touch(REMATCHES, entry.game.player_ids)
