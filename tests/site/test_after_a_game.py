import re

import pytest
from django.test import Client

from bots.actions import start_bot_game
from games.clock import TimeControl
from players.actions import block, create_guest
from tests.members import browser_of
from tests.scripted import T0, ScriptedGame

pytestmark = pytest.mark.django_db


def steps(client, game):
    return set(re.findall(r'data-next="(\w+)', client.get(game.get_absolute_url()).text))


@pytest.mark.parametrize(
    ("level", "clock", "bots", "next_clock"),
    [
        ("easy", TimeControl.of(15, 10), {"stronger": "medium", "gentler": "1"}, "none"),
        ("hard", TimeControl.of(3, 2), {"stronger": "perfect", "gentler": "6"}, "3+2"),
        ("1", None, {"stronger": "easy"}, "none"),
        ("perfect", None, {"gentler": "hard"}, "none"),
    ],
)
def test_card_can_lead_to_the_neighbouring_bots(level, clock, bots, next_clock):
    me = create_guest()
    game = start_bot_game(player=me, level=level, time_control=clock, now=T0)
    page = browser_of(me).get(game.get_absolute_url()).text
    assert dict(re.findall(r'data-next="(\w+)" name="level" value="(\w+)"', page)) == bots
    assert f'name="clock" value="{next_clock}"' in page
    assert "Play again" in page


def test_card_has_no_step_that_does_not_fit_its_game_or_its_viewer():
    mangala, chess = ScriptedGame.start().game, ScriptedGame.start(rules="chess.1").game
    assert steps(browser_of(mangala.player0), mangala) == {"waiting", "lesson", "challenge"}
    assert steps(Client(), mangala) == {"watch"}
    assert steps(browser_of(chess.player0), chess) == {"waiting", "challenge"}
    block(player_id=chess.player1_id, other_id=chess.player0_id, now=T0)
    assert steps(browser_of(chess.player0), chess) == {"waiting"}


def test_next_game_is_the_one_that_has_waited_longest():
    me = create_guest()
    client = browser_of(me)
    ScriptedGame.challenge(players=(me, create_guest()))
    assert client.get("/games/next/").url == "/games/"
    _, older = (ScriptedGame.challenge(players=(create_guest(), me), when=when) for when in (9, 5))
    assert client.get("/games/next/").url == f"/games/{older.id}/"
