"""The clocks of players whose server process was lost at 10 s, and who have until 14 s."""

import pytest

from games import actions
from games.returning import games_waiting_for, hold_clock
from live.peers import peers
from live.processes import BOOT_ID
from players import presence
from tests.scripted import ScriptedGame, at, refused

pytestmark = pytest.mark.django_db


def spare(*player_ids):
    for game_id in games_waiting_for(player_ids, at(14)):
        hold_clock(game_id=game_id, player_ids=player_ids, since=at(10), until=at(14), now=at(11))


@pytest.fixture
def running():
    """South's clock has run from 1.5 s."""
    scripted = ScriptedGame.start("5+0").play("22")
    assert (scripted.game.turn, scripted.game.deadline_at) == (0, at(301.5))
    return scripted


def test_mover_is_charged_only_before_the_loss_and_after_the_return(running):
    for _ in range(2):
        spare(running.player_ids[0])
    assert running.play("4", when=15).game.remaining0_ms == 300_000 - 8500 - 1000


def test_opponent_on_another_process_is_charged_as_ever_and_the_turn_they_pass_is_held(running):
    spare(running.player_ids[1])
    assert running.play("4", when=11).game.remaining0_ms == 300_000 - 9500
    spare(running.player_ids[1])
    assert (running.game.turn, running.game.deadline_at) == (1, at(314))


def test_wait_for_a_first_move_starts_again():
    scripted = ScriptedGame.start()
    spare(*scripted.player_ids)
    assert scripted.game.deadline_at == at(14 + 30)


@pytest.fixture
def silent_since(running, monkeypatch):
    """South's process, which the others have not yet given up. The flag is due at 301.5 s."""
    presence.renew({running.player_ids[0]: at(300)}, at(300))

    def pretend(since_s, now_s):
        monkeypatch.setattr(peers, "overdue", lambda _: {BOOT_ID: now_s - since_s})

    return pretend


def test_flag_is_put_off_once_while_the_movers_process_is_overdue(running, silent_since):
    silent_since(301, 302)
    assert (running.result_at(302), running.game.deadline_at) == (("", None), at(304.5))
    silent_since(301, 305)
    assert running.result_at(305) == ("on_time", 1)


def test_neither_players_action_lets_that_flag_fall(running, silent_since):
    silent_since(301, 302)
    running.act(actions.offer_draw, 1, 302)
    assert running.play("4", when=303).game.remaining0_ms == 500


def test_flag_falls_if_it_was_due_before_the_silence_or_on_another_process(running, silent_since):
    other = ScriptedGame.start("5+0").play("22")
    silent_since(301, 302)
    with refused("game_over"):
        other.act(actions.offer_draw, 1, 302)
    silent_since(301.6, 302)
    assert running.result_at(302) == ("on_time", 1)
