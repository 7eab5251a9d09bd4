"""Challenges: games that wait for one particular player's answer."""

from datetime import datetime
from typing import cast

from django.db import transaction

from games import hooks
from games.actions.starting import (
    begin_accepted,
    is_busy,
    is_waiting,
    new_game,
    require_challenger_online,
)
from games.actions.storing import finish, lock_game, lock_unfinished, read_game, require_seat, store
from games.actions.switches import have_played
from games.clock import TimeControl
from games.models import ChallengePolicy, Game
from games.rules import RULES
from games.rules.protocol import SEATS, Seat, other
from games.terms import usual_terms
from live.refusals import Refusal, RefusedError
from players.actions import lock_players, require_may_play
from players.models import Player

MOST_FROM_ONE = 16
MOST_FROM_ALL = 128


@transaction.atomic
def challenge(
    *,
    player_id: int,
    opponent_id: int,
    rules_key: str,
    time_control: TimeControl | None,
    now: datetime,
    sets: int = 1,
    rated: bool = False,
) -> Game:
    if rules_key not in RULES:
        raise RefusedError(Refusal.UNKNOWN_RULES)
    sender, recipient = _admit(player_id, opponent_id, now)
    terms = usual_terms(Game.Kind.CHALLENGE, time_control, invited=True, sets=sets, rated=rated)
    game = new_game(sender, Game.Kind.CHALLENGE, rules_key, terms, 0, now)
    game.player1, game.challenger = recipient, 0
    _send(game, now)
    return game


@transaction.atomic
def challenge_again(*, previous: Game, seat: Seat, starter: Seat, now: datetime) -> Game:
    """The same game on the same seats. If the opponent has asked already, this accepts."""
    player_id, opponent_id = previous.player_ids[seat], previous.player_ids[other(seat)]
    lock_players(player_id, opponent_id)
    for game in lock_unfinished(Game.objects.waiting().filter(rematch_of=previous)):
        if not is_waiting(game, now):
            finish(game, Game.Ending.EXPIRED, winner=None, now=now)
        elif game.challenger == seat:
            return game
        else:
            return answer_challenge(game_id=game.pk, player_id=player_id, accept=True, now=now)
    players = {player.pk: player for player in _admit(player_id, opponent_id, now)}
    host, opponent = (players[pk] for pk in previous.player_ids)
    usual = usual_terms(Game.Kind.CHALLENGE, previous.time_control, invited=True)
    terms = previous.terms.for_rematch() if previous.terms.at_leisure else usual
    game = new_game(host, Game.Kind.CHALLENGE, previous.rules_key, terms, starter, now)
    game.player1, game.challenger, game.rematch_of = opponent, seat, previous
    _send(game, now)
    return game


@transaction.atomic
def answer_challenge(
    *, game_id: str, player_id: int, accept: bool, now: datetime, starter: Seat | None = None
) -> Game:
    """`starter` is the result of a lot that a mesh player's client has drawn."""
    game, seat = _lock_challenge(game_id, player_id, now)
    if seat == game.challenger:
        raise RefusedError(Refusal.OWN_CHALLENGE)
    if not accept:
        finish(game, Game.Ending.DECLINED, winner=None, now=now)
        return game
    challenger = game.player_at(cast(Seat, game.challenger))
    require_challenger_online(game, challenger)
    if game.terms.exclusive and is_busy(challenger.pk):
        raise RefusedError(Refusal.CHALLENGER_BUSY)
    begin_accepted(game, player_id, lot=starter, now=now)
    return game


@transaction.atomic
def withdraw_challenge(*, game_id: str, player_id: int, now: datetime) -> None:
    game, seat = _lock_challenge(game_id, player_id, now)
    if seat != game.challenger:
        raise RefusedError(Refusal.NOT_YOUR_CHALLENGE)
    finish(game, Game.Ending.WITHDRAWN, winner=None, now=now)


def end_challenges_between(*, one_id: int, another_id: int, now: datetime) -> None:
    """Hold both players' locks."""
    for game in lock_unfinished(Game.objects.waiting().between(one_id, another_id)):
        finish(game, Game.Ending.ABORTED, winner=None, now=now)


def end_mesh_challenges_of(*, player_id: int, now: datetime) -> None:
    """Hold the player's lock."""
    for game in lock_unfinished(Game.objects.waiting().played_by(player_id).filter(over_mesh=True)):
        mine = game.seat_of(player_id) == game.challenger
        finish(game, Game.Ending.WITHDRAWN if mine else Game.Ending.DECLINED, winner=None, now=now)


def set_challenge_policy(*, player_id: int, from_strangers: bool) -> None:
    defaults = {"from_strangers": from_strangers}
    ChallengePolicy.objects.update_or_create(player_id=player_id, defaults=defaults)


def takes_strangers(player_id: int) -> bool:
    return not ChallengePolicy.objects.filter(player=player_id, from_strangers=False).exists()


def _send(game: Game, now: datetime) -> None:
    hooks.before_challenge(game=game, now=now)
    store(game, now)


def _admit(sender_id: int, recipient_id: int, now: datetime) -> tuple[Player, Player]:
    """The recipient's lock makes the counts below hold until the challenge is stored."""
    players = lock_players(sender_id, recipient_id)
    if len(players) != len(SEATS):  # oneself, a bot or nobody
        raise RefusedError(Refusal.CANNOT_CHALLENGE)
    sender, recipient = players[sender_id], players[recipient_id]
    require_may_play(sender, now=now)
    require_may_play(sender, recipient, now=now)
    if not takes_strangers(recipient_id) and not have_played(sender_id, recipient_id):
        raise RefusedError(Refusal.NO_STRANGERS)
    waiting = Game.objects.challenges_to(recipient_id).filter(deadline_at__gt=now)
    if waiting.played_by(sender_id).count() >= MOST_FROM_ONE:
        raise RefusedError(Refusal.TOO_MANY_SENT)
    if waiting.count() >= MOST_FROM_ALL:
        raise RefusedError(Refusal.TOO_MANY_WAITING)
    return sender, recipient


def _lock_challenge(game_id: str, player_id: int, now: datetime) -> tuple[Game, Seat]:
    lock_players(*read_game(game_id).player_ids)
    game = lock_game(game_id)
    seat = require_seat(game, player_id)
    if game.challenger is None or not is_waiting(game, now):
        raise RefusedError(Refusal.NO_CHALLENGE)
    return game, seat
