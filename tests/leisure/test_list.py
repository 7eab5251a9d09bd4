import importlib

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.test.utils import CaptureQueriesContext

from games import actions as games
from leisure import actions, people
from leisure.feeds import WAITING, my_games
from leisure.models import ListedGame
from players import actions as players
from players.actions import create_guest, find_bot
from terminal import words
from tests.members import browser_of, member
from tests.scripted import T0, WON_GAMES, ScriptedGame, refused

pytestmark = pytest.mark.django_db


def listed(player_id, show="all", page=0):
    return [(row["id"], row["standing"]) for row in my_games(player_id, show, page)["games"]]


def waiting(player_id):
    state = WAITING.load([str(player_id)])[str(player_id)]
    return state["count"], [news["what"] for news in state["news"]]


def both(scripted):
    return [waiting(player_id) for player_id in scripted.player_ids]


def newest_rows(scripted):
    return [my_games(player_id, "all", 0)["games"][0] for player_id in scripted.player_ids]


def forget(scripted, seat):
    actions.forget_game(game_id=scripted.id, player_id=scripted.player_ids[seat])


def test_newest_first_and_filtered_by_stage():
    me = create_guest()
    over, active, theirs = (
        ScriptedGame.challenge(players=(create_guest(), me), when=when) for when in (1, 2, 3)
    )
    mine = ScriptedGame.challenge(players=(me, create_guest()), when=4)
    over.act(games.answer_challenge, 1, 5, accept=False)
    active.accept(6).play("5", 7)
    rows = [
        (active.id, "your_move"),
        (over.id, "over"),
        (mine.id, "challenging"),
        (theirs.id, "challenged"),
    ]
    assert listed(me.pk) == rows
    stages = [listed(me.pk, show) for show in ("active", "completed", "pending")]
    assert stages == [rows[:1], rows[1:2], rows[2:]]
    assert waiting(me.pk)[0] == 2


def test_each_side_hears_only_what_the_other_did():
    scripted = ScriptedGame.challenge()
    assert both(scripted) == [(0, []), (1, ["challenged"])]
    assert both(scripted.accept()) == [(1, ["accepted"]), (0, [])]
    assert both(scripted.play("1")) == [(0, []), (1, ["moved"])]
    scripted.act(games.offer_draw, 1)
    assert both(scripted)[0] == (1, ["draw_offered"])
    scripted.act(games.answer_draw, 0, accept=False)
    assert both(scripted)[0] == (0, [])
    assert both(scripted.play("4253")) == [(0, []), (0, ["moved"])]


@pytest.mark.parametrize("accept", [True, False])
def test_a_request_to_take_back_is_news_until_it_is_answered(accept):
    scripted = ScriptedGame.challenge().accept().play("1")
    forget(scripted, 1)
    scripted.act(games.ask_take_back, 0, take_backs=0)
    assert both(scripted) == [(0, []), (1, ["take_back_asked"])]
    mine, theirs = newest_rows(scripted)
    assert [*map(words.standing_text, (mine, theirs))] == ["Their move", "They ask to take back"]
    told = words.news_text({"what": "take_back_asked", "game": theirs})
    assert told == f"{words.name_of(theirs['opponent'])} asks to take back a turn."
    scripted.act(games.answer_take_back, 1, accept=accept)
    assert not any(row["take_back_asked"] for row in newest_rows(scripted))
    assert both(scripted) == [(int(accept), []), (int(not accept), [])]


def test_a_resignation_and_a_refusal_are_news_but_a_withdrawal_takes_its_news_back():
    resigned, declined, withdrawn = (
        ScriptedGame.challenge().accept(),
        ScriptedGame.challenge(),
        ScriptedGame.challenge(),
    )
    resigned.act(games.resign, 0)
    declined.act(games.answer_challenge, 1, accept=False)
    withdrawn.act(games.withdraw_challenge, 0)
    assert both(resigned) == [(0, []), (0, ["ended"])]
    assert both(declined) == [(0, ["declined"]), (0, [])]
    assert both(withdrawn) == [(0, []), (0, [])]


def test_a_turn_of_several_sowings_is_news_once():
    scripted = ScriptedGame.start(clock=None, kind="friend").play("4")
    assert both(scripted) == [(1, []), (0, [])]
    assert both(scripted.play("1")) == [(0, []), (1, ["moved"])]


def test_a_muted_player_counts_but_is_no_news():
    scripted = ScriptedGame.challenge()
    sender, me = scripted.player_ids
    actions.set_muted(player_id=me, other_id=sender, muted=True)
    assert waiting(me) == (1, [])
    actions.set_muted(player_id=me, other_id=sender, muted=False)
    assert waiting(me) == (1, ["challenged"])


def test_forgetting_hides_a_game_from_me_alone_until_a_new_move():
    scripted = ScriptedGame.challenge().accept()
    version = scripted.game.version
    forget(scripted, 1)
    assert [len(listed(pk)) for pk in scripted.player_ids] == [1, 0]
    assert (scripted.game.version, scripted.game.status) == (version, "active")
    scripted.play("5")
    assert listed(scripted.player_ids[1]) == [(scripted.id, "your_move")]
    forget(scripted, 1)
    scripted.act(games.resign, 0)
    assert (listed(scripted.player_ids[1]), waiting(scripted.player_ids[1])) == ([], (0, []))


def test_a_draw_offer_brings_a_forgotten_game_back_at_the_top():
    me = create_guest()
    scripted = ScriptedGame.challenge(players=(create_guest(), me)).accept()
    newer = ScriptedGame.challenge(players=(me, create_guest()), when=5)
    forget(scripted, 1)
    scripted.act(games.offer_draw, 0, 9)
    assert listed(me.pk) == [(scripted.id, "draw_offered"), (newer.id, "challenging")]
    assert waiting(me.pk) == (1, ["draw_offered"])


def test_a_game_whose_clock_runs_cannot_be_forgotten_and_its_moves_write_nothing():
    scripted = ScriptedGame.start()
    with refused("clock_running"):
        forget(scripted, 0)
    with CaptureQueriesContext(connection) as queries:
        scripted.play("12")
    assert not [query for query in queries if "leisure" in query["sql"]]


def test_a_guest_s_list_and_mutes_go_with_them_when_they_sign_in():
    guest, other, owner = create_guest(), create_guest(), member()
    scripted = ScriptedGame.challenge(players=(other, guest))
    actions.set_muted(player_id=guest.pk, other_id=other.pk, muted=True)
    players.merge_guest(guest_id=guest.pk, member_id=owner.pk, now=T0)
    assert (listed(owner.pk), waiting(owner.pk)) == ([(scripted.id, "challenged")], (1, []))
    assert my_games(other.pk, "all", 0)["games"][0]["opponent"]["id"] == owner.pk


@pytest.mark.slow
def test_the_list_takes_as_many_queries_with_1000_games_as_with_10():
    me = member()
    client, counts = browser_of(me), []
    opponents = [create_guest() for _ in range(20)]
    for total in (10, 1000):
        for number in range(ListedGame.objects.filter(player=me).count(), total):
            two = (me, opponents[number % 20])
            games.start_game(players=two, kind="challenge", time_control=None, now=T0)
        with CaptureQueriesContext(connection) as queries:
            assert client.get("/games/").status_code == 200
            waiting(me.pk)
        counts.append(len(queries))
    assert counts[0] == counts[1]
    pages = [listed(me.pk, page=page) for page in range(21)]
    assert len({row for page in pages for row in page}) == 1000
    assert [my_games(me.pk, "all", page)["more"] for page in (18, 19)] == [True, False]


def test_rows_have_the_board_as_it_stands_without_reading_the_moves():
    scripted = ScriptedGame.challenge().accept().play("51")
    with CaptureQueriesContext(connection) as queries:
        (row,) = my_games(scripted.player_ids[1], "all", 0)["games"]
    assert (row["position"]["board"], row["starter"], row["seat"]) == ("O___X____", 0, 1)
    assert not any('"moves"' in query["sql"] for query in queries)


def test_the_migration_files_old_games_as_the_actions_do():
    ScriptedGame.start()
    ScriptedGame.start().play(WON_GAMES["mangala.1"])
    ScriptedGame.start(clock=None, kind="friend").play("1").act(games.offer_draw, 1)
    games.start_game(
        players=(member(), find_bot(level="easy")), kind="bot", time_control=None, now=T0
    )
    for cancel in (False, True):
        link = ScriptedGame(games.invite_friend(host=create_guest(), time_control=None, now=T0))
        if cancel:
            link.act(games.cancel_invitation, 0)
    fields = ["game", "player", "opponent", "stage", "situation", "waiting", "plies", "changed_at"]
    items = ListedGame.objects.order_by("game", "player").values(*fields, "forgotten")
    filed = list(items.all())
    ListedGame.objects.all().delete()
    then = MigrationLoader(None).project_state(
        [("leisure", "0001_initial"), ("games", "0006_terms")]
    )
    importlib.import_module("leisure.migrations.0002_file_games").file_games(then.apps, None)
    assert (list(items.all()), len(filed)) == (filed, 9)


def test_challenges_that_are_taken_back_leave_nothing_with_their_recipient():
    sender, me = create_guest(), create_guest()
    ScriptedGame.challenge(players=(sender, me)).act(games.withdraw_challenge, 0)
    assert people.recent_opponents(me.pk) == []
    ScriptedGame.challenge(players=(sender, me))
    players.block(player_id=me.pk, other_id=sender.pk, now=T0)
    assert (len(listed(sender.pk)), listed(me.pk)) == (2, [])


def test_a_clocked_challenge_has_its_turns_and_its_news():
    scripted = ScriptedGame.challenge(clock="5+3").accept().play("1")
    assert both(scripted) == [(0, []), (1, ["moved"])]
    with refused("clock_running"):
        forget(scripted, 0)
