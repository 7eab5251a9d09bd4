"""The start of a game, whichever way its players met."""

import secrets
from datetime import datetime
from typing import cast

from django.conf import settings
from django.db import transaction

from games.actions.storing import store
from games.actions.timing import renewed
from games.clock import TimeControl
from games.feeds import PLAYING
from games.models import Game, Search
from games.rules.mangala import MANGALA
from games.rules.protocol import SEATS, Seat
from games.signals import game_started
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
    host, opponent = (people.get(player.pk, player) for player in players)
    game = new_game(host, kind, rules_key, time_control, starter, now)
    _begin(game, opponent, first_move_s=settings.FIRST_MOVE_SECONDS, previous=previous, now=now)
    return game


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


def require_challenger_online(game: Game, challenger: Player) -> None:
    """A challenge may be answered hours later, and one with a clock starts at once."""
    if game.kind == Game.Kind.CHALLENGE and game.time_control and not challenger.online:
        raise RefusedError("challenger_offline")


def begin_accepted(game: Game, opponent: Player, *, lot: Seat | None = None, now: datetime) -> None:
    """Begins a game that has waited. The starter is drawn only now, so nobody saw it coming."""
    takes_turns = game.rematch_of is not None and not game.over_mesh
    if not takes_turns and not game.rules.challenger_starts:
        game.starter = secrets.choice(SEATS) if lot is None else lot
    first_move_s = settings.FIRST_MOVE_SECONDS * INVITATION_PATIENCE
    _begin(game, opponent, first_move_s=first_move_s, previous=game.rematch_of, now=now)


def _begin(
    game: Game, opponent: Player, *, first_move_s: float, previous: Game | None, now: datetime
) -> None:
    require_may_play(game.player0, opponent, now=now)
    people = [player.pk for player in (game.player0, opponent) if not player.is_bot]
    if game.time_control and is_busy(*people):
        raise RefusedError("already_playing")
    if game.time_control and len(people) == len(SEATS):
        game.first_move_ms = round(first_move_s * 1000)
    position = game.rules.start(cast(Seat, game.starter))
    game.player1, game.status = opponent, Game.Status.ACTIVE
    game.turn, game.score = game.rules.turn(position), game.rules.score(position)
    game.started_at = game.turn_starts_at = renewed(now)
    if not game.at_leisure:
        Search.objects.filter(player__in=people).delete()
    store(game, now)
    game_started.send(Game, game=game, previous=previous, now=now)
    hub.touch(PLAYING, people)
