"""Pairing players who look for an opponent. A search changes only under its player's lock."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q

from games import hooks
from games.actions.starting import game_that_holds, is_busy, start_game
from games.actions.storing import finish, lock_game
from games.actions.switches import require_strangers_on
from games.clock import LOBBY_TIME_CONTROLS, TIME_CONTROLS
from games.feeds import PLAYING
from games.lobby import Searcher, pair_off
from games.models import Game, Search
from hosting.current import host
from live.heartbeat import HEARTBEAT_S
from live.hub import hub
from live.prepared import prepared
from live.refusals import Refusal, RefusedError
from players.actions import lock_players, require_may_play
from players.hooks import before_strangers
from players.models import Block, Player
from players.rows import either_blocks

# One missed heartbeat takes a player out of the pairing until they answer again.
LEASE = timedelta(seconds=HEARTBEAT_S + 2)
# After this, a player may well be looking at something else.
ASK_AFTER = timedelta(seconds=30)
ANSWER_WITHIN = timedelta(seconds=20)
FORGET_AFTER = timedelta(minutes=1)
MOST_SWEEPS = 10
_NO_OFFER = {"offered_id": None, "answer_by": None, "confirmed": False}


def begin_search(
    *,
    player_id: int,
    time_control: str,
    holder: str,
    now: datetime,
    roams: bool = False,
    wants_id: int | None = None,
) -> None:
    """A player has one search. A second tab takes it over, and keeps its place if it roams."""
    require_strangers_on()
    if time_control not in LOBBY_TIME_CONTROLS:
        raise RefusedError(Refusal.UNKNOWN_TIME_CONTROL)
    with transaction.atomic():
        require_may_play(*lock_players(player_id).values(), now=now)
        before_strangers(player_id=player_id)
        same = Search.objects.filter(player=player_id, time_control=time_control, roams=True)
        search = same.first() if roams else None
        if search is None:
            if is_busy(player_id):
                raise RefusedError(Refusal.ALREADY_PLAYING)
            search = Search(player_id=player_id, time_control=time_control, began_at=now)
            hooks.before_search(search=search)
        search.holder, search.roams, search.wants_id = holder, roams, wants_id
        search.alive_until = now + LEASE
        search.save()
        hooks.players_moved_on(player_ids=[player_id], now=now)
        hub.touch(PLAYING, [player_id])
    # Only after the commit: of two who arrive together, at least one then sees the other.
    pair_searchers(now=now)


def renew_search(*, player_id: int, holder: str, now: datetime) -> bool:
    """False when the search is over, or belongs to another tab."""
    if not host().strangers:
        end_search(player_id=player_id, holder=holder)
    if not Search.objects.filter(player=player_id, holder=holder).update(alive_until=now + LEASE):
        return False
    pair_searchers(now=now)
    return True


def renew_roaming_search(*, player_id: int, now: datetime) -> None:
    """From any of the player's pages."""
    Search.objects.filter(player=player_id, roams=True).update(alive_until=now + LEASE)


@transaction.atomic
def end_search(*, player_id: int, holder: str) -> None:
    lock_players(player_id)
    Search.objects.filter(player=player_id, holder=holder).delete()
    hub.touch(PLAYING, [player_id])


@transaction.atomic
def end_roaming_search(*, player_id: int) -> None:
    """From any of the player's pages. It also declines whoever was found."""
    lock_players(player_id)
    Search.objects.filter(player=player_id, roams=True).delete()
    hub.touch(PLAYING, [player_id])


@transaction.atomic
def leave_search(*, player_id: int, holder: str) -> None:
    """The page that waited has closed."""
    lock_players(player_id)
    held = Search.objects.filter(player=player_id, holder=holder)
    held.filter(roams=False).delete()
    held.update(holder="")


@transaction.atomic
def confirm_opponent(*, player_id: int, now: datetime) -> None:
    """The second yes starts the game."""
    offered = Search.objects.filter(player=player_id, answer_by__gt=now)
    found_id = offered.values_list("offered_id", flat=True).first() or 0
    players = lock_players(player_id, found_id)
    mine = offered.filter(offered_id=found_id).first()
    theirs = Search.objects.filter(player=found_id, offered_id=player_id).first()
    if mine is None or theirs is None or _has_gone(theirs, now):
        raise RefusedError(Refusal.NO_OFFER)
    offered.update(confirmed=True)
    hub.touch(PLAYING, [player_id, found_id])
    if theirs.confirmed:
        _start(players[found_id], players[player_id], mine.time_control, now)


def drop_offer_between(*, one_id: int, another_id: int, now: datetime) -> None:
    """Hold both players' locks."""
    pair = (one_id, another_id)
    Search.objects.filter(player__in=pair, offered_id__in=pair).update(**_NO_OFFER)
    hub.touch(PLAYING, pair)


def pair_searchers(*, now: datetime) -> None:
    """The leading process does this twice a second, since the gaps widen with time."""
    for _ in range(MOST_SWEEPS):
        if _sweep(now):
            return


@prepared
def _all_searches() -> Iterable[Search]:
    return Search.objects.all()


def _sweep(now: datetime) -> bool:
    """False if someone was taken meanwhile, which may leave two others who fit."""
    searches = {each.player_id: each for each in _all_searches()}
    for search in list(searches.values()):
        if _needs_settling(search, searches.get(search.offered_id or 0), now):
            _settle(search.player_id, now)
    free = [each for each in searches.values() if each.alive_until > now and not each.offered_id]
    if len(free) < 2 or not host().strangers:
        return True
    searching = Search.objects.values("player")
    blocks = Block.objects.filter(blocker__in=searching, blocked__in=searching)
    parted = {frozenset(pair) for pair in blocks.values_list("blocker", "blocked")}
    current = True
    for clock in LOBBY_TIME_CONTROLS:
        alike = (_searcher(each, now) for each in free if each.time_control == clock)
        for one, another in pair_off(alike, parted):
            with suppress(RefusedError):  # such as Mangala being turned off just now
                current &= _bring_together(one.id, another.id, clock, now)
    return current


def _searcher(search: Search, now: datetime) -> Searcher:
    waited_s = max(0, (now - search.began_at).total_seconds())
    return Searcher(search.player_id, search.rating, waited_s, search.wants_id)


def _needs_settling(search: Search, theirs: Search | None, now: datetime) -> bool:
    if search.alive_until < now - FORGET_AFTER or (search.roams and not host().strangers):
        return True
    stands = theirs and theirs.offered_id == search.player_id and not _has_gone(theirs, now)
    return search.answer_by is not None and (search.answer_by <= now or not stands)


def _has_gone(search: Search, now: datetime) -> bool:
    """A lease may lapse for a moment between two pages."""
    return search.alive_until + LEASE < now


@transaction.atomic
def _settle(player_id: int, now: datetime) -> None:
    """Whoever didn't answer has gone. Whoever was let down waits on, and keeps their place."""
    lock_players(player_id)
    mine = Search.objects.filter(player=player_id)
    search = mine.first()
    theirs = Search.objects.filter(player=search.offered_id or 0).first() if search else None
    if search is None or not _needs_settling(search, theirs, now):
        return
    gone = Q(alive_until__lt=now - FORGET_AFTER) | Q(answer_by__lte=now, confirmed=False)
    (mine.filter(gone) if host().strangers else mine).delete()
    mine.update(**_NO_OFFER, wants_id=None)
    hub.touch(PLAYING, [player_id])


@transaction.atomic
def _bring_together(one_id: int, another_id: int, clock: str, now: datetime) -> bool:
    players = lock_players(one_id, another_id)
    free = Search.objects.filter(time_control=clock, alive_until__gt=now, offered_id=None)
    pair = list(free.filter(player__in=players))
    # Either may have been paired, cancelled or blocked while we waited for the locks.
    if len(pair) < 2 or either_blocks(one_id, another_id):
        return False
    if not any(_may_be_away(each, now) for each in pair):
        _start(players[one_id], players[another_id], clock, now)
        return True
    for mine, theirs in (pair, reversed(pair)):
        just_chose = mine.wants_id == theirs.player_id and not _may_be_away(mine, now)
        Search.objects.filter(pk=mine.pk).update(
            offered_id=theirs.player_id,
            answer_by=now + ANSWER_WITHIN,
            confirmed=just_chose or not mine.roams,
        )
    hub.touch(PLAYING, [one_id, another_id])
    return True


def _may_be_away(search: Search, now: datetime) -> bool:
    unwatched = not search.holder or is_busy(search.player_id)
    return search.roams and (unwatched or now - search.began_at > ASK_AFTER)


def _start(one: Player, another: Player, clock: str, now: datetime) -> None:
    held = {game_that_holds(each.pk) for each in (one, another)}
    pastimes = [lock_game(game_id) for game_id in sorted(filter(None, held))]
    if pastimes:
        hooks.games_ending(player_ids=[one.pk, another.pk])
    for game in pastimes:
        _give_up_pastime(game, now)
    control = TIME_CONTROLS[clock]
    start_game(players=(one, another), kind=Game.Kind.LOBBY, time_control=control, now=now)


def _give_up_pastime(game: Game, now: datetime) -> None:
    """A clocked game against a bot, which only passed the time, ends without a result."""
    if game.terms.bot_seat is None:
        raise RefusedError(Refusal.ALREADY_PLAYING)
    if game.status == Game.Status.ACTIVE:
        finish(game, Game.Ending.ABORTED, winner=None, now=now)
    elif game.goes_on:
        hooks.break_called_off(game=game, now=now)
