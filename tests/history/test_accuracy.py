import pytest
from django.test import Client

from bots.models import Review
from bots.review.findings import Finding, ReviewStage, Study, sign
from games import actions
from history.accuracy import chart_of
from players.actions import create_guest
from tests.members import browser_of, member
from tests.scripted import T0, ScriptedGame

pytestmark = pytest.mark.django_db
# Nobody gets an extra turn, so each side has three moves.
MOVES = "111166"


def reviewed(player, *, seat, starter, first_cost, stage=ReviewStage.DONE):
    """A game in which only the very first move costs anything."""
    players = (player, create_guest())[:: -1 if seat else 1]
    game = actions.start_game(
        players=players, kind="friend", time_control=None, starter=starter, now=T0
    )
    ScriptedGame(game).play(MOVES).act(actions.resign, seat)
    values = [0, *(first_cost * (1 if ply % 2 else -1) for ply in range(1, len(MOVES) + 1))]
    study = Study(MOVES, findings=[Finding(each, sign(each), 5) for each in values[::-1]])
    Review.objects.create(
        game=game, study=study.stored(), stage=stage, held_until=T0, requested_at=T0
    )


def test_the_chart_has_the_players_own_side_of_each_finished_review_oldest_first():
    player = member()
    assert chart_of(player.pk) is None
    reviewed(player, seat=0, starter=0, first_cost=6)
    reviewed(player, seat=0, starter=1, first_cost=6)
    reviewed(player, seat=1, starter=1, first_cost=12)
    reviewed(player, seat=1, starter=1, first_cost=2, stage=ReviewStage.VALUES)
    assert [point.percent for point in chart_of(player.pk).points] == [75, 100, 68]

    page = browser_of(player).get("/history/", headers={"accept-language": "tr"}).text
    assert "Doğruluk: 75, 100, 68" in page
    assert "%81" in page
    assert 'points="100.0,30.0 300.0,0.0 500.0,38.4 "' in page
    assert 'id="accuracy"' not in Client().get(f"/player/{player.pk}/").text
