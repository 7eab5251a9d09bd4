"""Every change to a match: its breaks, its next set and its end."""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from typing import cast

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from games.actions import (
    LONGEST_HELD_BAN,
    arbitrating,
    finish,
    finish_if_overdue,
    lock_game,
    read_game,
    require_seat,
    start_game,
)
from games.actions.storing import set_break, store
from games.models import Game
from games.queries import GameQuerySet
from games.rules.protocol import SEATS, Seat, other
from live.prepared import prepared
from live.quarantine import Quarantine
from live.refusals import Refusal, RefusedError
from players.actions import lock_players, require_may_play
from players.models import Block, Player
from series import hooks
from series.feeds import announce
from series.match_states import score_of
from series.models import Match, SeriesGame
from series.scoring import MatchScore

Ending = Match.Ending

# Starts in one go. Moves wait for them on SQLite.
STARTS_AT_ONCE = 10
TRY_AGAIN_AFTER = timedelta(minutes=1)

_failing = Quarantine[str]("series.breaks")


@transaction.atomic
def next_set(*, game_id: str, player_id: int, now: datetime) -> None:
    """The second player to ask starts it. Asking twice, or once it has begun, is asking once."""
    seat = _lock_seats(game_id, player_id)
    game = lock_game(game_id)
    if game.status != Game.Status.FINISHED:
        raise RefusedError(Refusal.NOT_FINISHED)
    if game.break_ends_at is None:
        if _latest_set(game) == game_id:
            raise RefusedError(Refusal.NO_MATCH)
        return
    require_may_play(game.player_at(seat), now=now)
    if game.paused:
        raise RefusedError(Refusal.GAME_PAUSED)
    if _end_if_no_set_can_follow(game, now):
        return
    if game.player_at(other(seat)).is_banned(now):
        raise RefusedError(Refusal.NEXT_SET_WAITS)
    if game.terms.at_leisure or other(seat) in (game.ready_seat, game.terms.bot_seat):
        _start_next_set(game, now, asked_by=player_id)
    elif game.ready_seat is None:
        game.ready_seat = seat
        store(game, now)
        announce(game=game)


@transaction.atomic
def give_up_match(*, game_id: str, player_id: int, now: datetime) -> None:
    """`game_id` is any of its sets. One that is under way is resigned."""
    seat = _lock_seats(game_id, player_id)
    game = lock_game(_latest_set(read_game(game_id)))
    if game.status == Game.Status.FINISHED and game.break_ends_at is None:
        raise RefusedError(Refusal.NO_MATCH)
    require_may_play(game.player_at(seat), now=now)
    if game.paused:
        raise RefusedError(Refusal.GAME_PAUSED)
    finish_if_overdue(game, now)
    if game.status == Game.Status.ACTIVE:
        finish(game, Game.Ending.RESIGNED, winner=other(seat), now=now)
    elif game.break_ends_at is None:
        return  # a deadline has just ended it
    _end(game, Ending.GIVEN_UP, seat, now)


def end_due_breaks(*, now: datetime) -> None:
    if _any_break():
        due = Game.objects.filter(break_ends_at__lte=now, paused=False)
        _settle_each(due, _end_break_if_due, now)


@prepared
def _any_break() -> Iterable[str]:
    return Game.objects.in_break().values_list("pk", flat=True)[:1]


def end_breaks_of_the_parted(*, now: datetime) -> None:
    """After a ban, a block or a deleted account, whose own transaction has locked other games."""
    if not _any_break():
        return
    south, north = OuterRef("player0"), OuterRef("player1")
    blocks = Block.objects.filter(Q(blocker=south, blocked=north) | Q(blocker=north, blocked=south))
    gone = Player.objects.filter(Q(banned_until__gt=now) | Q(kind=Player.Kind.DELETED))
    arranged = Game.objects.filter(pk=OuterRef("pk")).with_terms(arranged=True)
    parted = (Exists(blocks) & ~Exists(arranged)) | Exists(gone.filter(Q(pk=south) | Q(pk=north)))
    waiting = Game.objects.in_break().with_terms(at_leisure=False).filter(parted)
    _settle_each(waiting, _end_if_no_set_can_follow, now)


def _settle_each(
    breaks: GameQuerySet, settle: Callable[[Game, datetime], object], now: datetime
) -> None:
    if failing := _failing.keys(now):
        breaks = breaks.exclude(pk__in=failing)
    rows = breaks.order_by("-break_ends_at").values_list("pk", "player0", "player1")
    for game_id, *player_ids in rows[:STARTS_AT_ONCE]:
        with _failing.trying(game_id, now), transaction.atomic():
            lock_players(*player_ids)
            # Checked again under the lock: a press or another process may have come first.
            if (game := lock_game(game_id)).break_ends_at:
                settle(game, now)


def go_on_after_set(*, game: Game) -> None:
    """Call in the transaction that ends the game."""
    if not game.terms.in_match or game.started_at is None:
        return
    now = cast(datetime, game.ended_at)
    if game.ending == Game.Ending.EXPIRED and game.both_moved:
        _end(game, Ending.LEFT, game.rules.turn(game.last_played().position), now)
    elif not game.has_result:
        _end(game, Ending.STOPPED, None, now)
    elif game.ending == Game.Ending.LEFT:
        ending = Ending.NO_SHOW if game.reason == "no_show" else Ending.LEFT
        _end(game, ending, other(cast(Seat, game.winner)), now)
    elif _score(game).decided:
        _end(game, Ending.PLAYED_OUT, None, now)
    else:
        # The next set needs its players' locks, which come before this game's. The timer has them.
        set_break(game, until=now + timedelta(seconds=_break_s(game)), now=now)


def lose_by_leaving(*, game: Game, seat: Seat, now: datetime) -> None:
    _end(game, Ending.LEFT, seat, now)


def call_off(game: Game, *, now: datetime) -> None:
    """Ends a game, or the match that waits after it, with no result. Hold its players' locks."""
    if game.status == Game.Status.ACTIVE:
        arbitrating.call_off(game, now=now)
    elif game.break_ends_at:
        _end(game, Ending.STOPPED, None, now)


def resume(game: Game, players: tuple[Player, Player], *, now: datetime) -> None:
    """A paused break ends with the next set. Other players may take over. Hold all their locks."""
    if game.status == Game.Status.ACTIVE:
        if game.players != players:
            arbitrating.reseat(game, players, now=now)
        arbitrating.resume(game, now=now)
    elif not _end_if_no_set_can_follow(game, now):
        _start_next_set(game, now, players=players)


def _break_s(game: Game) -> float:
    if game.terms.at_leisure:
        return 0
    return settings.NEXT_SET_SECONDS if game.terms.clock else game.terms.move_within_s


def _lock_seats(game_id: str, player_id: int) -> Seat:
    """While these locks are held, no set of theirs begins."""
    game = read_game(game_id)
    seat = require_seat(game, player_id)
    if not game.terms.in_match or game.started_at is None:
        raise RefusedError(Refusal.NO_MATCH)
    lock_players(*game.player_ids)
    return seat


def _latest_set(game: Game) -> str:
    return SeriesGame.objects.filter(match__games=game.pk).latest("number").game_id


def _score(game: Game) -> MatchScore:
    sets = Game.objects.filter(in_series__match__games=game.pk)
    rows = map(dict, sets.values("ending", "winner", "annulled"))
    return score_of(game.terms.sets, rows)


def _end_break_if_due(game: Game, now: datetime) -> None:
    if game.paused or now < cast(datetime, game.break_ends_at):
        return
    if _end_if_no_set_can_follow(game, now):
        return
    if game.terms.next_set_starts_itself:
        try:
            _start_next_set(game, now)
        except RefusedError:  # a short ban, or Perfect, which waits for another game to end
            set_break(lock_game(game.pk), until=now + TRY_AGAIN_AFTER, now=now)
        return
    came = game.terms.bot_seat if game.ready_seat is None else cast(Seat, game.ready_seat)
    if came is None:
        _end(game, Ending.STOPPED, None, now)
    else:
        _end(game, Ending.NO_SHOW, other(came), now)


def _end_if_no_set_can_follow(game: Game, now: datetime) -> bool:
    gone = [seat for seat in SEATS if _is_gone(game, game.player_at(seat), now)]
    if _score(game).decided:  # by an annulment
        _end(game, Ending.PLAYED_OUT, None, now)
    elif len(gone) == 1:
        _end(game, Ending.LEFT, gone[0], now)
    elif gone:
        _end(game, Ending.STOPPED, None, now)
    elif not game.terms.arranged:
        _end_if_blocked(game, now)
    return game.break_ends_at is None


def _end_if_blocked(game: Game, now: datetime) -> None:
    """A block neither wins a match nor saves one that is being lost."""
    blockers = set(Block.objects.between(*game.player_ids).values_list("blocker", flat=True))
    if not blockers:
        return
    leader = _score(game).leader
    if leader is not None and game.player_ids[other(leader)] in blockers:
        _end(game, Ending.LEFT, other(leader), now)
    else:
        _end(game, Ending.STOPPED, None, now)


def _is_gone(game: Game, player: Player, now: datetime) -> bool:
    """A match at leisure waits out a short ban, as its games do."""
    until = player.banned_until if player.is_banned(now) else None
    waits = game.terms.at_leisure and until is not None and until - now <= LONGEST_HELD_BAN
    return player.kind == Player.Kind.DELETED or (until is not None and not waits)


@transaction.atomic
def _start_next_set(
    game: Game,
    now: datetime,
    asked_by: int | None = None,
    players: tuple[Player, Player] | None = None,
) -> None:
    set_break(game, until=None, now=now)
    # First, or the new set would count as these players having gone elsewhere.
    _settle_rematch(game, SeriesGame.Rematch.STARTED)
    start_game(
        players=players or (game.player_at(0), game.player_at(1)),
        kind=game.kind,
        rules_key=game.rules_key,
        terms=game.terms.for_next_set(),
        starter=other(cast(Seat, game.starter)),
        previous=game,
        asked_by=asked_by,
        now=now,
    )


def _end(game: Game, ending: Match.Ending, forfeited_by: Seat | None, now: datetime) -> None:
    """Every match ends here, with `game` as its last set."""
    Match.objects.filter(games=game.pk).update(ending=ending, forfeited_by=forfeited_by)
    if game.break_ends_at:
        set_break(game, until=None, now=now)
        if ending in (Ending.GIVEN_UP, Ending.PLAYED_OUT):
            announce(game=game)
        else:
            _settle_rematch(game, SeriesGame.Rematch.CLOSED)
        hooks.ended_in_break(game=game)


def _settle_rematch(game: Game, rematch: SeriesGame.Rematch) -> None:
    SeriesGame.objects.filter(pk=game.pk).update(rematch=rematch, rematch_seat=None)
    announce(game=game)
