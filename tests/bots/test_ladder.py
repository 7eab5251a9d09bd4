"""The page of the bots, and the ways into a game with one."""

import pytest
from django.test import Client

from accounts.tokens import create_token
from bots.models import BotSeat
from bots.runner import must_wait
from classes.progress import progress_of
from games import actions
from games.clock import TIME_CONTROLS
from games.feeds import listing
from games.models import Game
from players.actions import find_bot
from players.models import BotProfile
from tests.classes.scripted import ScriptedClass, refusal
from tests.members import browser_of, member
from tests.scripted import T0, WON_GAMES, ScriptedGame

pytestmark = pytest.mark.django_db


def meet(player, level, rules="mangala.1", result="won", take_backs=0):
    players = (player, find_bot(level=level, rules_key=rules))
    starter = int(result == "lost")
    game = actions.start_game(players=players, kind="bot", rules_key=rules, starter=starter, now=T0)
    Game.objects.filter(pk=game.pk).update(take_backs=[take_backs, 0])
    if result == "drawn":
        return actions.finish(actions.lock_game(game.pk), "played_out", winner=None, now=T0)
    return ScriptedGame(game).play(WON_GAMES[rules])


def shown(player):
    ladder = browser_of(player).get("/bots/").context["mangala"]
    beaten = [rung.bot.number for rung in ladder.rungs if rung.climbed]
    return beaten, ladder.next and ladder.next.bot.number


def test_eight_bots_have_a_name_a_line_and_a_face_in_both_languages(client, settings):
    bots = sorted(BotProfile.objects.all(), key=lambda bot: bot.number)
    texts = [(b.name_en, b.name_tr, b.description_en, b.description_tr) for b in bots]
    assert len({text for four in texts for text in four}) == 32
    faces = settings.ASSET_DIR / "static/img/faces"
    assert len({(faces / f"{bot.level}.svg").read_text() for bot in bots}) == 8
    assert client.get("/bots/").context["mangala"].next.bot == bots[0]


def test_the_next_bot_is_above_the_highest_beaten_and_a_draw_with_perfect_is_the_top():
    player = member()
    meet(player, "1")
    meet(player, "easy", result="drawn")
    meet(player, "medium", result="lost")
    assert shown(player) == ([1], 2)
    meet(player, "5")
    meet(player, "6", take_backs=1)
    assert shown(player) == ([1, 5], 6)
    meet(player, "perfect", result="drawn")
    assert shown(player) == ([1, 5, 8], None)


def test_a_win_in_another_game_is_no_step_on_the_ladder():
    ours = ScriptedClass(1)
    meet(pupil := ours.players[0], "hard", "four_in_a_row.1")
    assert (shown(pupil), progress_of(ours.id)[0].best_bot) == (([], 1), "")
    page = browser_of(pupil).get("/history/")
    assert "Bot · Hard (Four in a Row)" in page.text


@pytest.mark.parametrize(
    ("typed", "level"), [("1", "1"), ("2", "easy"), ("hard", "hard"), ("8", "perfect")]
)
def test_a_form_takes_a_level_by_number_or_by_name(client, typed, level):
    client.post("/play/bot/", {"level": typed})
    assert Game.objects.get().player1.bot_level == level
    assert client.get("/").context["choices"]["level"] == level


@pytest.mark.parametrize(
    "fields", [{"level": "9"}, {"rules": "go.1"}, {"rules": "ttt.1", "level": "perfect"}]
)
def test_a_bot_that_does_not_exist_is_refused(client, fields):
    assert refusal(client.post("/play/bot/", fields)) == "bad_choice"


def test_another_games_bot_is_not_listed_or_remembered(client):
    page = client.post("/play/bot/", {"rules": "ttt.1", "level": "hard"}, follow=True)
    assert (page.context["game"].rules_key, listing()["live"]) == ("ttt.1", [])
    assert client.get("/").context["choices"]["level"] == "easy"


def test_without_an_engine_the_page_says_how_to_add_one(client, settings):
    assert "apt install stockfish" not in client.get("/bots/").text
    settings.CHESS_ENGINE = "no-such-engine"
    assert "apt install stockfish" in client.get("/bots/").text
    assert refusal(client.post("/play/bot/", {"rules": "chess.1"})) == "no_engine"
    assert not Game.objects.exists()


def api_of(player):
    token = create_token(member=player, name="test", now=T0)
    return Client(headers={"Authorization": f"Bearer {token}"})


def test_a_program_lists_the_bots_and_plays_one():
    meet(player := member(), "easy")
    api = api_of(player)
    bots = api.get("/api/v1/bots/").json()["bots"]
    assert len(bots) == 17
    assert [each for each in bots if each["beaten"]] == [
        {"rules": "mangala.1", "level": "easy", "beaten": True}
    ]
    fields = {"rules": "four_in_a_row.1", "level": "medium", "clock": "3+2"}
    state = api.post("/api/v1/games/bot/", fields).json()
    assert (state["status"], state["rules"], state["rated"]) == ("active", fields["rules"], False)
    assert state["seats"][1]["player"]["level"] == "medium"
    assert api.post("/api/v1/games/bot/", fields).json()["code"] == "already_playing"


def test_the_strongest_chess_bot_helps_nobody_who_is_on_a_clock(client):
    fields = {"rules": "chess.1", "level": "hard", "clock": "none"}
    me = client.post("/play/bot/", fields, follow=True).context["me"]
    live = actions.start_game(
        players=(me, member()), kind="lobby", time_control=TIME_CONTROLS["5+3"], now=T0
    )
    assert must_wait(bot=BotSeat.objects.get(), now=T0)
    assert client.post("/play/bot/", fields).url == live.get_absolute_url()
    assert BotSeat.objects.count() == 1
    client.post("/play/bot/", fields | {"level": "medium"})
    assert BotSeat.objects.count() == 2
