"""The ways into a game."""

import secrets
from contextlib import suppress
from datetime import datetime
from typing import cast

from django.conf import settings
from django.db import transaction

from games.actions.playing import leave
from games.actions.storing import finish, lock_game, store
from games.clock import TimeControl
from games.feeds import PLAYING
from games.models import Game, Search
from games.rules import RULES
from games.rules.mangala import MANGALA
from games.rules.protocol import SEATS, Seat
from games.signals import game_started, search_began
from live.hub import hub
from live.limits import spend
from live.refusals import RefusedError
from players.actions import lock_players, require_may_play
from players.models import Player

# Whoever sent a link is probably still in the app that they sent it with.
INVITATION_PATIENCE = 4
GAMES_A_MINUTE = 30


def limit_new_games(player_id: int) -> None:
    """Counts a game that needs nobody else's consent."""
    spend(f"games:{player_id}", limit=GAMES_A_MINUTE, window_s=60)


@transaction.atomic
def start_game(
    *,
    players: tuple[Player, Player],
    kind: str,
    time_control: TimeControl | None,
    now: datetime,
    rules_key: str = MANGALA.key,
    starter: Seat | None = None,
    previous: Game | None = None,
) -> Game:
    """Seats `players` in order. The starter is drawn by lot unless given."""
    people = lock_players(*(player.pk for player in players))
    host, guest = (people.get(player.pk, player) for player in players)
    game = new_game(host, kind, rules_key, time_control, starter, now)
    begin(game, guest, first_move_s=settings.FIRST_MOVE_SECONDS, previous=previous, now=now)
    return game


@transaction.atomic
def invite_friend(
    *,
    host: Player,
    time_control: TimeControl | None,
    now: datetime,
    rules_key: str = MANGALA.key,
    kind: str = Game.Kind.FRIEND,
) -> Game:
    """A game whose second seat goes to whoever opens its link first."""
    require_may_play(*lock_players(host.pk).values(), now=now)
    starter: Seat | None = 0 if RULES[rules_key].challenger_starts else None
    game = new_game(host, kind, rules_key, time_control, starter, now)
    store(game, now)
    if not game.at_leisure:
        search_began.send(Game, player_id=host.pk, now=now)
    return game


@transaction.atomic
def accept_invitation(
    *, game_id: str, player_id: int, now: datetime, leaving: str | None = None
) -> Game:
    """`leaving` is a game that the player gives up for this one, and only if they get the seat."""
    host_ids = Game.objects.filter(pk=game_id).values_list("player0", flat=True)
    guest = lock_players(player_id, *host_ids)[player_id]
    game = lock_game(game_id)
    if game.seat_of(player_id) is not None:
        return game  # a second press, or the host's own
    _require_open(game, now)
    if game.kind == Game.Kind.CHALLENGE:
        if game.time_control and not game.player0.online:
            raise RefusedError("challenger_offline")
        if not game.rules.challenger_starts:
            game.starter = secrets.choice(SEATS)
    if leaving:
        with suppress(RefusedError):  # it ended by itself just now
            leave(game_id=leaving, player_id=player_id, now=now)
    if game.time_control and is_busy(game.player0_id):
        raise RefusedError("host_busy")
    first_move_s = settings.FIRST_MOVE_SECONDS * INVITATION_PATIENCE
    begin(game, guest, first_move_s=first_move_s, previous=None, now=now)
    return game


@transaction.atomic
def cancel_invitation(*, game_id: str, player_id: int, now: datetime) -> None:
    game = lock_game(game_id)
    if game.seat_of(player_id) is None:
        raise RefusedError("not_a_player")
    _require_open(game, now)
    finish(game, Game.Ending.ABORTED, winner=None, now=now)


def _require_open(game: Game, now: datetime) -> None:
    if game.player1:
        raise RefusedError("seat_taken")
    if not is_waiting(game, now):
        raise RefusedError("invitation_closed")


def is_waiting(game: Game, now: datetime) -> bool:
    """The timer may not have come round to one that has expired."""
    return game.status == Game.Status.WAITING and now < (game.deadline_at or now)


def is_busy(*player_ids: int) -> bool:
    """Whether any of them is in a clocked game. Hold their locks to rely on it."""
    return Game.objects.active().clocked().played_by(*player_ids).exists()


def new_game(
    host: Player,
    kind: str,
    rules_key: str,
    control: TimeControl | None,
    starter: Seat | None,
    now: datetime,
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
    if control:
        game.initial_ms = game.remaining0_ms = game.remaining1_ms = control.initial_ms
        game.increment_ms = control.increment_ms
    return game


def begin(
    game: Game, guest: Player, *, first_move_s: float, previous: Game | None, now: datetime
) -> None:
    require_may_play(game.player0, guest, now=now)
    people = [player.pk for player in (game.player0, guest) if not player.is_bot]
    if game.time_control and is_busy(*people):
        raise RefusedError("already_playing")
    if game.time_control and len(people) == len(SEATS):
        game.first_move_ms = round(first_move_s * 1000)
    position = game.rules.start(cast(Seat, game.starter))
    game.player1, game.status = guest, Game.Status.ACTIVE
    game.turn, game.score = game.rules.turn(position), game.rules.score(position)
    game.started_at = game.turn_starts_at = now
    if not game.at_leisure:
        Search.objects.filter(player__in=people).delete()
    store(game, now)
    game_started.send(Game, game=game, previous=previous, now=now)
    hub.touch(PLAYING, people)
