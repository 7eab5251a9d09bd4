"""The start of a game, whichever way its players met."""

import secrets
from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import datetime

from django.conf import settings
from django.db import transaction

from games import hooks
from games.actions.sharing import carry_sharing_over
from games.actions.storing import store
from games.actions.timing import past_any_outage
from games.clock import TimeControl
from games.feeds import PLAYING
from games.models import Game, Search
from games.rules.mangala import MANGALA
from games.rules.protocol import SEATS, Seat
from games.terms import Terms, usual_terms
from live.hub import hub
from live.limits import spend
from live.prepared import prepared
from live.refusals import Refusal, RefusedError
from players.actions import lock_players, require_may_play
from players.models import Player

GAMES_A_MINUTE = 30


def limit_new_games(player_id: int) -> None:
    """Counts a game that needs nobody else's consent."""
    spend(f"games:{player_id}", limit=GAMES_A_MINUTE, window_s=60)


@transaction.atomic
def start_game(
    *,
    players: tuple[Player, Player],
    kind: str,
    now: datetime,
    time_control: TimeControl | None = None,
    terms: Terms | None = None,
    rules_key: str = MANGALA.key,
    starter: Seat | None = None,
    previous: Game | None = None,
    asked_by: int | None = None,
) -> Game:
    """Seats `players` in order. Unless given, the starter is drawn and the terms are the usual.

    `asked_by` is the one player who chose this moment, if the other agreed to it earlier.
    """
    if terms and time_control:
        raise ValueError("The clock belongs in the terms.")
    people = lock_players(*(player.pk for player in players))
    host, opponent = (people.get(player.pk, player) for player in players)
    bot_seat = next((seat for seat in SEATS if players[seat].is_bot), None)
    terms = replace(terms or usual_terms(kind, time_control, bot_seat=bot_seat), bot_seat=bot_seat)
    if host.is_pupil or opponent.is_pupil:
        terms = replace(terms, listed=False)
    game = new_game(host, kind, rules_key, terms, starter, now)
    game.player1 = opponent
    if previous:
        carry_sharing_over(game, previous, now)
    _begin(game, asked_by=asked_by, previous=previous, now=now)
    return game


def is_waiting(game: Game, now: datetime) -> bool:
    """The timer may not have come round to one that has expired."""
    return game.status == Game.Status.WAITING and now < (game.deadline_at or now)


def is_busy(*player_ids: int) -> bool:
    """Whether any of them is in an exclusive game. Hold their locks to rely on it."""
    return game_that_holds(*player_ids) is not None


def game_that_holds(*player_ids: int) -> str | None:
    """The id of an exclusive game of theirs that is active, or that another set will follow."""
    # Two queries, since joining them by OR would cost each its index.
    return next(iter(_playing(player_ids) or _between_sets(player_ids)), None)


@prepared
def _playing(player_ids: Collection[int]) -> Iterable[str]:
    games = Game.objects.active().played_by(*player_ids)
    return games.exclusive().values_list("pk", flat=True)[:1]


@prepared
def _between_sets(player_ids: Collection[int]) -> Iterable[str]:
    return Game.objects.in_break_for(*player_ids).exclusive().values_list("pk", flat=True)[:1]


def new_game(
    host: Player, kind: str, rules_key: str, terms: Terms, starter: Seat | None, now: datetime
) -> Game:
    game = Game(
        rules_key=rules_key,
        kind=kind,
        status=Game.Status.WAITING,
        player0=host,
        starter=secrets.choice(SEATS) if starter is None else starter,
        created_at=now,
        turn_starts_at=now,
    )
    game.set_terms(terms)
    return game


def require_challenger_online(game: Game, challenger: Player) -> None:
    """A challenge may be answered hours later, and one with a clock starts at once."""
    if game.terms.needs_sender and not challenger.online:
        raise RefusedError(Refusal.CHALLENGER_OFFLINE)


def begin_accepted(game: Game, player_id: int, *, lot: Seat | None = None, now: datetime) -> None:
    """Begins a game that has waited. The starter is drawn only now, so nobody saw it coming."""
    takes_turns = game.rematch_of is not None and game.terms.starts_alternate
    settled = takes_turns or game.terms.set_up
    if not settled and (game.terms.in_match or not game.rules.challenger_starts):
        game.starter = secrets.choice(SEATS) if lot is None else lot
    _begin(game, asked_by=player_id, previous=game.rematch_of, now=now)


def _begin(game: Game, *, asked_by: int | None, previous: Game | None, now: datetime) -> None:
    players, terms = [game.player_at(seat) for seat in SEATS], game.terms
    require_may_play(*players, now=now, despite_block=terms.arranged)
    people = [player.pk for player in players if not player.is_bot]
    if terms.exclusive and is_busy(*people):
        raise RefusedError(Refusal.ALREADY_PLAYING)
    hooks.before_start(game=game, now=now)

    if terms.first_move_patience:
        game.first_move_ms = round(terms.first_move_patience * settings.FIRST_MOVE_SECONDS * 1000)
    position = game.first_position
    game.status = Game.Status.ACTIVE
    game.turn, game.score = game.rules.turn(position), game.rules.score(position)
    game.started_at = game.turn_starts_at = past_any_outage(now, even_unsettled=True)
    store(game, now)
    hooks.game_started(game=game, previous=previous)
    if not terms.at_leisure:
        # Whoever has chosen nothing now can come when they like, unless a clock is waiting.
        taken_away = people if asked_by is None or terms.exclusive else [asked_by]
        pastime = terms.bot_seat is not None and not terms.arranged
        for search in _searches_of(taken_away):
            if not (pastime and search.roams):
                search.delete()
        hooks.players_moved_on(player_ids=taken_away, now=now)
    hub.touch(PLAYING, people)


@prepared
def _searches_of(player_ids: Collection[int]) -> Iterable[Search]:
    return Search.objects.filter(player__in=player_ids)
