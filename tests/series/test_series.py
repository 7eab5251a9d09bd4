import pytest
from django.db import IntegrityError, connection
from django.test.utils import CaptureQueriesContext

from bots.actions import start_bot_game
from bots.levels import LEVELS
from games import actions as game_actions
from games.models import Game
from players.actions import create_guest
from series import feeds
from series.feeds import SERIES
from series.models import Series, SeriesGame
from tests.clients import SHORT_GAME
from tests.scripted import T0, ScriptedGame, at
from tests.series.rematches import ask, finished, rematch, strip, successor

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("kind", "clock"), [("lobby", "3+2"), ("friend", None)])
def test_rematch_keeps_seats_clock_and_kind_and_alternates_the_first_move(kind, clock):
    first = scripted = finished(kind=kind, clock=clock, starter=1)
    for starter in (0, 1, 0):
        scripted = rematch(scripted)
        game = scripted.game
        assert (game.starter, game.turn, game.player_ids) == (starter, starter, first.player_ids)
        assert (game.kind, game.time_control) == (kind, first.game.time_control)
        scripted.act(game_actions.resign, 0)


def test_aborted_rematch_gets_no_box_and_the_next_has_the_same_starter():
    aborted = rematch(finished(starter=0))
    aborted.result_at(30)
    assert (len(strip(aborted)["boxes"]), strip(aborted)["has_rematch"]) == (1, True)
    third = rematch(aborted, 31)
    assert [(box["number"], box["starter"]) for box in strip(third)["boxes"]] == [(1, 0), (2, 1)]


def test_strip_appears_with_the_second_game_that_counts():
    aborted = ScriptedGame.start()
    aborted.result_at(30)
    first = rematch(aborted, 31)
    first.act(game_actions.resign, 0, 32)
    assert not strip(first)["has_rematch"]
    assert strip(rematch(first, 33))["has_rematch"]


def test_boxes_tell_each_game_and_draws_count_for_neither():
    scripted = rematch(ScriptedGame.start(starter=0).play(SHORT_GAME))
    scripted.act(game_actions.offer_draw, 0)
    scripted.act(game_actions.offer_draw, 1)
    scripted = rematch(scripted).play("55")
    scripted.result_at(302)
    state = strip(rematch(scripted, 303))
    assert state["score"] == [1, 1]
    assert [(b["starter"], b["ending"], b["winner"], b["score"]) for b in state["boxes"]] == [
        (0, "played_out", 0, [30, 18]),
        (1, "draw_agreed", None, [0, 0]),
        (0, "on_time", 1, [1, 1]),
        (1, None, None, None),
    ]


def test_every_game_is_filed_as_it_starts():
    host = create_guest()
    invitation = game_actions.invite_friend(host=host, time_control=None, now=T0)
    game_actions.accept_invitation(game_id=invitation.id, player_id=create_guest().pk, now=T0)
    start_bot_game(player=host, level="easy", time_control=None, now=T0)
    rematch(finished())
    assert (Game.objects.count(), SeriesGame.objects.count(), Series.objects.count()) == (4, 4, 3)


def test_database_allows_a_game_one_successor():
    scripted, other = finished(), finished()
    rematch(scripted)
    with pytest.raises(IntegrityError):
        SeriesGame.objects.filter(pk=other.id).update(previous=scripted.id)


def test_bot_plays_again_at_once_at_its_level_with_a_new_strength():
    scripted = ScriptedGame(
        start_bot_game(player=create_guest(), level="hard", time_control=None, now=T0)
    )
    for _ in range(20):
        scripted.act(game_actions.resign, 0)
        starter = scripted.game.starter
        ask(scripted, 0)
        scripted = successor(scripted)
        assert (scripted.game.starter, scripted.game.player1.bot_level) == (1 - starter, "hard")
    strengths = set(Game.objects.values_list("bot_seat__strength", flat=True))
    assert len(strengths) > 1
    assert strengths <= set(LEVELS["hard"])
    assert strip(scripted)["score"] == [0, 20]


def test_someone_elses_bot_game_leaves_my_series_alone():
    mine = ScriptedGame(
        start_bot_game(player=create_guest(), level="easy", time_control=None, now=T0)
    )
    mine.act(game_actions.resign, 0)
    start_bot_game(player=create_guest(), level="easy", time_control=None, now=T0)
    ask(mine, 0)
    assert successor(mine)


def test_polled_version_is_the_sent_one_and_rises_with_each_start_and_end():
    scripted, seen = ScriptedGame.start(), []
    key = str(scripted.game.in_series.series_id)
    for _ in range(3):
        seen.append((SERIES.versions([key])[key], strip(scripted)["version"]))
        scripted.play("11").act(game_actions.resign, 0)
        seen.append((SERIES.versions([key])[key], strip(scripted)["version"]))
        scripted = rematch(scripted)
    polled, sent = zip(*seen, strict=True)
    assert list(polled) == list(sent) == sorted(set(sent))


@pytest.mark.slow
def test_two_hundred_games_take_as_many_queries_as_two_and_all_count(client):
    def queries(scripted):
        client.force_login(scripted.game.player0)
        url = scripted.game.get_absolute_url()
        with CaptureQueriesContext(connection) as captured:
            assert client.get(url).status_code == 200
        return len(captured)

    scripted = rematch(finished())
    for_two = queries(scripted)
    for _ in range(198):
        scripted.act(game_actions.resign, 1)
        scripted = rematch(scripted)
    assert queries(scripted) == for_two
    state = strip(scripted)
    assert (state["score"], state["boxes"][-1]["number"]) == ([199, 0], 200)


def test_player_is_told_of_their_latest_rematches_only(monkeypatch):
    monkeypatch.setattr(feeds, "REMATCHES_SENT", 2)
    several = [finished()]
    for when in (1, 2):
        several.append(rematch(several[-1], when))
        several[-1].act(game_actions.resign, 0, when)
    (told,) = feeds.rematch_states([str(several[0].player_ids[0])], at(2)).values()
    assert [each["game"] for each in told["rematches"]] == [scripted.id for scripted in several[1:]]
