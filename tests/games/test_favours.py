import pytest

from bots.actions import start_bot_game
from games import actions
from games.clock import TIME_CONTROLS, chosen_control
from games.rules import RULES
from games.state import game_state
from history.pages import record_against
from leisure.models import ListedGame
from players.actions import create_guest
from tests.members import ban, browser_of
from tests.scripted import T0, WON_GAMES, ScriptedGame, at, refused
from tests.series.rematches import rematch

pytestmark = pytest.mark.django_db


def friends(clock="5+3", **options):
    return ScriptedGame.start(clock, kind="friend", **options)


def against_bot():
    """The person moves first."""
    while True:
        game = start_bot_game(player=create_guest(), level="easy", time_control=None, now=T0)
        if game.starter == 0:
            return ScriptedGame(game)


def ask(scripted, seat, when=0):
    scripted.act(actions.ask_take_back, seat, when, take_backs=sum(scripted.game.take_backs))


def take_back(scripted, seat, when=0):
    ask(scripted, seat, when)
    scripted.act(actions.answer_take_back, 1 - seat, when, accept=True)
    return scripted


def seconds_left(scripted):
    return [each / 1000 for each in game_state(scripted.game)["clock"]["remaining_ms"]]


# Pit 4 from the start, and after it the other side's pit 4, earn an extra turn.
@pytest.mark.parametrize(
    ("played", "seat", "kept"),
    [
        ("1", 0, ""),
        ("4", 0, ""),
        ("41", 0, ""),
        ("4141", 0, ""),
        ("4141", 1, "41"),
        ("112", 0, "11"),
    ],
)
def test_a_whole_turn_goes_with_the_answer_to_it(played, seat, kept):
    game, never = take_back(friends().play(played), seat).game, friends().play(kept).game
    for field in ("moves", "turn", "score", "position"):
        assert getattr(game, field) == getattr(never, field)
    assert (len(game.move_times), game.take_backs[seat], game.turn) == (len(kept), 1, seat)


@pytest.mark.parametrize("rules", RULES)
def test_each_game_is_played_out_after_one(rules):
    moves = WON_GAMES[rules]
    scripted = take_back(friends(rules=rules).play(moves[:2]), 0)
    assert scripted.play(moves).result == ("played_out", 0)
    assert str(record_against(*scripted.player_ids)) == "1–0–0"


def test_it_needs_a_turn_a_friend_and_their_consent():
    with refused("no_favours"):
        ask(ScriptedGame.start().play("1"), 0)
    scripted = friends().play("1")
    with refused("nothing_to_take_back"):
        ask(scripted, 1)
    ask(scripted, 0)
    with refused("no_offer"):
        scripted.act(actions.answer_take_back, 0, accept=True)
    scripted.act(actions.answer_take_back, 1, accept=False)
    with refused("already_asked"):
        ask(scripted, 0)
    ask(scripted.play("1"), 0)
    with refused("no_offer"):
        scripted.play("2").act(actions.answer_take_back, 1, accept=True)
    assert scripted.game.moves == [*"112"]


def test_a_banned_player_is_done_no_favour():
    scripted = ScriptedGame.challenge().accept().play("1")
    ban(scripted.player_ids[0], until=at(60))
    with refused("banned"):
        ask(scripted, 0)


def test_two_presses_take_one_turn_back_from_the_bot():
    scripted = against_bot().play("1122")
    scripted.act(actions.ask_take_back, 0, take_backs=0)
    with refused("nothing_to_take_back"):
        scripted.act(actions.ask_take_back, 0, take_backs=0)
    assert scripted.game.moves == [*"11"]


def test_a_move_that_was_made_before_a_take_back_is_not_played_after_it():
    scripted = against_bot().play("1")
    ask(scripted, 0)
    with refused("stale_move"):
        scripted.act(actions.play_move, 0, ply=0, move="1", take_backs=0)
    with refused("stale_move"):
        scripted.play("2").act(actions.play_move, 1, ply=1, move="1", take_backs=0)


def test_such_a_game_counts_for_no_record_against_the_bot_and_history_says_so():
    scripted = against_bot().play("1")
    ask(scripted, 0)
    assert scripted.play(WON_GAMES["mangala.1"]).result == ("played_out", 0)
    me, bot = scripted.player_ids
    for annulled in (True, False):
        assert [str(record_against(me, each)) for each in (bot, None)] == ["0–0–0"] * 2
        actions.set_annulled(game_id=scripted.id, annulled=annulled, note="", now=T0)
    assert record_against(me, None).played == 0
    assert "With take-backs: not counted" in browser_of(scripted.game.player0).get("/history/").text


def test_time_that_was_spent_stays_spent_and_the_turn_starts_afresh():
    scripted = take_back(friends().play("112"), 0, 11.5)
    assert (seconds_left(scripted), scripted.game.deadline_at) == ([303, 290], at(316))
    assert seconds_left(take_back(friends("30s").play("112"), 0, 11.5)) == [30, 30]


def test_the_lists_follow_a_take_back_without_calling_it_a_move():
    scripted = ScriptedGame.challenge().accept().play("1")
    scripted.act(actions.offer_draw, 0)
    listed = ListedGame.objects.filter(game=take_back(scripted, 0).id).order_by("player")
    assert list(listed.values_list("situation", "news")) == [("your_move", ""), ("their_move", "")]


def test_thirty_seconds_a_move_start_again_with_every_sowing():
    scripted = friends("30s").play("11")
    assert scripted.game.deadline_at == at(31.5)
    # It earns an extra turn.
    game = scripted.play("3", 31).game
    assert (game.turn, seconds_left(scripted), game.deadline_at) == (0, [30, 30], at(62.5))
    assert scripted.result_at(62.5) == ("on_time", 1)


@pytest.mark.parametrize(("clock", "after"), [("3+2", [180, 360]), ("30s", [30, 60])])
def test_extra_time_is_that_seats_in_the_rematch_too(clock, after):
    control = chosen_control(clock, "them")
    players = (create_guest(), create_guest())
    game = actions.start_game(
        players=players, kind="friend", time_control=control, starter=0, now=T0
    )
    scripted = ScriptedGame(game)
    assert seconds_left(scripted) == after
    if control.per_move:
        assert seconds_left(scripted.play("112").play("2", 50)) == after
    else:
        scripted.play("11")
    scripted.act(actions.resign, 0, 50)
    assert seconds_left(rematch(scripted, 50)) == after


def test_a_gift_moves_the_flag_and_lasts_one_move_of_thirty_seconds():
    for clock, flag_s, then in (("3+2", 196.5, 197), ("30s", 46.5, 30)):
        scripted = friends(clock).play("11")
        scripted.act(actions.give_time, 1, 1)
        assert scripted.game.deadline_at == at(flag_s)
        assert seconds_left(scripted.play("2", 1))[0] == then


def test_time_is_given_only_to_a_friend_with_a_clock_and_up_to_an_hour():
    clock = TIME_CONTROLS["5+3"]
    bot = start_bot_game(player=create_guest(), level="easy", time_control=clock, now=T0)
    for scripted in (ScriptedGame.start(), friends(None), ScriptedGame(bot)):
        with refused("no_favours"):
            scripted.act(actions.give_time, 0)
    scripted = friends("10+5")
    for _ in range(200):
        scripted.act(actions.give_time, 0)
    with refused("clock_full"):
        scripted.act(actions.give_time, 0)
    assert seconds_left(scripted) == [600, 3600]
