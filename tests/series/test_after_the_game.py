"""What the open page of a finished game learns about its players."""

import pytest

from games import actions as games
from games.feeds import GAME
from players import actions as players
from series.feeds import page_data
from tests.members import ban, member
from tests.scripted import T0, ScriptedGame

pytestmark = pytest.mark.django_db

PARTINGS = {
    "blocked": lambda me, them: players.block(player_id=them, other_id=me, now=T0),
    "blocking": lambda me, them: players.block(player_id=me, other_id=them, now=T0),
    "banned": lambda me, them: ban(them),
    "deleted": lambda me, them: players.delete_account(player_id=them, now=T0),
}


def finished_at_leisure():
    scripted = ScriptedGame.challenge(players=(member(), member())).accept()
    scripted.act(games.resign, 0)
    return scripted


@pytest.mark.parametrize("parting", PARTINGS)
def test_no_rematch_is_offered_to_players_who_cannot_meet(parting):
    scripted = finished_at_leisure()
    me, them = scripted.player_ids
    assert page_data(scripted.game, me)["closed"] is False
    PARTINGS[parting](me, them)
    assert page_data(scripted.game, me)["closed"] is True
    assert page_data(scripted.game, None)["closed"] is False


@pytest.mark.parametrize(
    ("change", "name"),
    [
        (lambda pk: players.delete_account(player_id=pk, now=T0), None),
        (lambda pk: players.rename(player_id=pk, name="Yeni Ad", now=T0), "Yeni Ad"),
    ],
)
def test_a_changed_name_is_a_new_version_of_every_game_that_shows_it(change, name):
    over = finished_at_leisure()
    waiting = ScriptedGame.challenge(players=over.game.players)
    before = GAME.versions([over.id, waiting.id])
    change(over.player_ids[1])
    for game_id, state in GAME.load(before).items():
        assert state["version"] > before[game_id]
        assert state["seats"][1]["player"].get("name") == name
