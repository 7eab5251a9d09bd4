"""Games driven through the actions, at times that the test chooses."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection

from games import actions
from games.clock import TIME_CONTROLS
from games.models import Game
from live.refusals import RefusedError
from players.actions import create_guest, set_online

# Well ahead of the real clock, so that nothing falls due unless a test says so.
T0 = datetime(datetime.now(UTC).year + 3, 1, 1, tzinfo=UTC)
# A whole game of each, which its starter wins.
WON_GAMES = {
    "mangala.1": [*"21341664363"],
    "ttt.1": [*"14253"],
    "four_in_a_row.1": [*"1212121"],
    "chess.1": ["e2e4", "f7f6", "d2d4", "g7g5", "d1h5"],
}


def at(seconds):
    return T0 + timedelta(seconds=seconds)


@contextmanager
def refused(code):
    with pytest.raises(RefusedError) as raised:
        yield
    assert raised.value.code == code


def race(*attempts):
    """Runs all at once, each on its own connection. Returns each refusal's code, or None."""
    start = threading.Barrier(len(attempts), timeout=30)

    def run(attempt):
        try:
            connection.ensure_connection()
            start.wait()
            attempt()
        except RefusedError as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(attempts)) as pool:
        return list(pool.map(run, attempts))


class ScriptedGame:
    def __init__(self, game):
        self.id, self.player_ids = game.id, game.player_ids

    @classmethod
    def challenge(cls, rules="ttt.1", clock=None, players=None, when=0, sets=1):
        sender, recipient = players or (create_guest(), create_guest())
        return cls(
            actions.challenge(
                player_id=sender.pk,
                opponent_id=recipient.pk,
                rules_key=rules,
                time_control=TIME_CONTROLS.get(clock),
                sets=sets,
                now=at(when),
            )
        )

    def accept(self, when=0):
        self.act(actions.answer_challenge, 1 - self.game.challenger, when, accept=True)
        return self

    @classmethod
    def start(cls, clock="5+3", starter=0, kind="lobby", rules="mangala.1"):
        players, control = (create_guest(), create_guest()), TIME_CONTROLS.get(clock)
        return cls(
            actions.start_game(
                players=players,
                rules_key=rules,
                kind=kind,
                time_control=control,
                starter=starter,
                now=T0,
            )
        )

    @property
    def game(self):
        return Game.objects.get(pk=self.id)

    @property
    def result(self):
        game = self.game
        return game.ending, game.winner

    def act(self, action, seat, when=0, **arguments):
        return action(game_id=self.id, player_id=self.player_ids[seat], now=at(when), **arguments)

    def play(self, moves, when=0):
        for move in moves:
            game = self.game
            self.act(actions.play_move, game.turn, when, ply=len(game.moves), move=move)
        return self

    def set_online(self, seat, online, when):
        set_online(player_id=self.player_ids[seat], online=online, now=at(when))

    def result_at(self, when):
        actions.enforce_deadlines(now=at(when))
        return self.result
