"""Pairing by rating, and a search that outlasts its page."""

import random
import statistics
from functools import partial

import pytest

from bots.actions import start_bot_game
from games import actions
from games.actions import searching
from games.clock import TIME_CONTROLS
from games.feeds import PLAYING, listing
from games.lobby import Searcher, pair_off
from games.models import Game, Search
from players import actions as players
from players.actions import create_guest
from scripts.bench_lobby import Found, simulate
from series.models import Match
from tests.classes.scripted import ScriptedClass
from tests.hosting.choices import choose
from tests.members import ban, member
from tests.ratings.scripted import rated
from tests.scripted import T0, WON_GAMES, ScriptedGame, at, race, refused
from tests.servers import eventually

pytestmark = pytest.mark.django_db


def paired(*searchers, parted=()):
    numbered = [Searcher(number, *facts) for number, facts in enumerate(searchers)]
    return [(one.id, another.id) for one, another in pair_off(numbered, {*map(frozenset, parted)})]


def test_the_longest_waiting_takes_the_nearest_rating_within_a_gap_that_doubles():
    assert paired((1500, 0), (1601, 0)) == []
    assert paired((1500, 0), (1700, 1)) == [(1, 0)]
    assert paired((400, 3.5), (3000, 0)) == [(0, 1)]
    assert paired((1500, 9), (1800, 8), (1450, 0), (1900, 0)) == [(0, 2), (1, 3)]
    assert paired((1500, 9), (1500, 0), (1500, 5)) == [(0, 2)]


def test_a_block_parts_two_and_a_press_joins_two_whatever_their_ratings():
    assert paired((1500, 9), (1500, 0), (2000, 0), parted=[(0, 1)]) == [(0, 2)]
    assert paired((1500, 1), (1500, 0), (2500, 0, 0)) == [(0, 2)]
    assert paired((1500, 9), (2500, 0, 0), parted=[(0, 1)]) == paired((1500, 9, 0)) == []


@pytest.mark.parametrize(
    ("people", "runs", "usual_gap"), [(2, 200, 400), (20, 20, 130), (2000, 1, 70)]
)
def test_nobody_waits_five_simulated_seconds_and_a_crowd_has_closer_games(people, runs, usual_gap):
    rng, found = random.Random(1), Found()
    for _ in range(runs):
        simulate(people, rng, found)
    assert len(found.waits_s) == people * runs
    assert max(found.waits_s) <= 4
    assert statistics.median(found.gaps) <= usual_gap


def roam(player, when=0, **wishes):
    wishes = {"time_control": "5+3", "holder": "tab", "roams": True} | wishes
    actions.begin_search(player_id=player.pk, now=at(when), **wishes)
    return player


def wait(when, *people):
    for each in people:
        searching.renew_roaming_search(player_id=each.pk, now=at(when))
    searching.pair_searchers(now=at(when))


def confirm(player, when):
    searching.confirm_opponent(player_id=player.pk, now=at(when))


def told(player):
    """None without a search; else whether they have said yes, or "waiting"."""
    search = PLAYING.load([str(player.pk)])[str(player.pk)].get("search")
    return search and (search["offer"]["confirmed"] if search["offer"] else "waiting")


def lobby_games():
    return [set(each.player_ids) for each in Game.objects.filter(kind="lobby")]


@pytest.fixture
def asked():
    """One has waited for 31 s, and the other has just come."""
    wait(31, first := roam(create_guest()))
    return first, roam(create_guest(), 31)


def test_two_members_far_apart_are_paired_by_the_sweep():
    rated(strong := member(), weak := member())
    roam(strong), roam(weak)
    wait(2)
    assert lobby_games() == []
    wait(2.5)
    assert lobby_games() == [{strong.pk, weak.pk}]


def test_within_30_s_the_game_just_starts():
    wait(30, first := roam(create_guest()))
    second = roam(create_guest(), 30)
    assert (lobby_games(), told(first)) == ([{first.pk, second.pk}], None)


def test_after_30_s_both_confirm(asked):
    assert [*map(told, asked)] == [False, False]
    for _ in range(2):
        confirm(asked[1], 32)
    assert ([*map(told, asked)], lobby_games()) == ([False, True], [])
    wait(49, *asked)
    confirm(asked[0], 50)
    assert lobby_games() == [{each.pk for each in asked}]
    with refused("no_offer"):
        confirm(asked[0], 50)


@pytest.mark.parametrize(
    "let_down",
    [
        lambda gone, other: wait(51, gone, other),
        lambda gone, other: searching.end_roaming_search(player_id=gone.pk),
        lambda gone, other: ban(gone.pk),
        lambda gone, other: players.delete_account(player_id=member(guest=gone).pk, now=T0),
        lambda gone, other: actions.start_game(players=(gone, member()), kind="friend", now=T0),
    ],
)
def test_whoever_is_let_down_waits_on_in_their_place(asked, let_down):
    gone, other = asked
    confirm(other, 32)
    let_down(gone, other)
    wait(51, other)
    assert (told(gone), told(other), lobby_games()) == (None, "waiting", [])
    assert Search.objects.get().began_at == at(31)


def test_a_block_while_they_are_asked_stops_the_game(asked):
    confirm(asked[0], 32)
    players.block(player_id=asked[0].pk, other_id=asked[1].pk, now=at(32))
    with refused("no_offer"):
        confirm(asked[1], 33)
    wait(60, *asked)
    assert [*map(told, asked)] == ["waiting"] * 2


def test_a_yes_goes_with_the_browser_that_gave_it(asked):
    confirm(asked[1], 32)
    searching.renew_roaming_search(player_id=asked[0].pk, now=at(42))
    with refused("no_offer"):
        confirm(asked[0], 42)
    wait(42)
    assert told(asked[0]) == "waiting"


def test_a_match_against_a_bot_is_stopped_and_not_lost_in_its_break():
    player = roam(create_guest())
    control = TIME_CONTROLS["3+2"]
    first = start_bot_game(player=player, level="easy", time_control=control, sets=3, now=T0)
    ScriptedGame(first).play(WON_GAMES["mangala.1"])
    for each in (roam(create_guest(), 2), player):
        confirm(each, 3)
    assert (len(lobby_games()), Match.objects.get().ending) == (1, "stopped")


def test_a_waiting_pupil_is_nobody_in_particular():
    roam(ScriptedClass(1).allow(strangers="1").players[0])
    assert listing()["waiting"] == [{"time_control": "5+3", "player": None}]


def test_a_player_on_another_page_is_asked_however_short_the_wait():
    away = roam(create_guest())
    searching.leave_search(player_id=away.pk, holder="tab")
    joining = roam(create_guest(), 1, wants_id=away.pk)
    assert (told(away), told(joining)) == (False, True)


def test_a_program_whose_search_does_not_roam_is_never_asked():
    program = roam(create_guest(), roams=False)
    assert actions.renew_search(player_id=program.pk, holder="tab", now=at(40))
    roam(create_guest(), 40)
    assert len(lobby_games()) == 1


@pytest.mark.parametrize(("clock", "ending"), [("none", ""), ("3+2", "aborted")])
def test_a_game_with_a_bot_passes_the_time_and_is_not_lost_for_the_real_one(clock, ending):
    player, control = roam(create_guest()), TIME_CONTROLS.get(clock)
    pastime = start_bot_game(player=player, level="easy", time_control=control, now=at(1))
    searching.leave_search(player_id=player.pk, holder="tab")
    for each in (roam(create_guest(), 2), player):
        confirm(each, 3)
    pastime.refresh_from_db()
    assert (len(lobby_games()), pastime.ending) == (1, ending)


def test_coming_back_keeps_the_place_and_a_closed_browser_is_forgotten():
    player = roam(roam(create_guest()), 20, holder="another tab")
    assert Search.objects.get().began_at == T0
    wait(86)
    assert told(player) is None


def test_the_home_page_is_told_who_waits_at_each_clock():
    one, _ = roam(member("Ayla")), roam(create_guest(), 1, time_control="3+2")
    assert [each["time_control"] for each in listing()["waiting"]] == ["5+3", "3+2"]
    assert listing()["waiting"][0]["player"] == one.view()
    choose(public_lists=False)
    assert [each["player"] for each in listing()["waiting"]] == [None, None]
    choose(strangers=False)
    wait(2)
    assert listing()["waiting"] == []


@pytest.mark.django_db(transaction=True)
def test_two_who_confirm_at_once_from_two_tabs_each_get_one_game(asked):
    race(*(partial(confirm, each, 32) for each in asked * 2))
    assert (lobby_games(), Search.objects.count()) == ([{each.pk for each in asked}], 0)


@pytest.mark.slow
def test_a_search_goes_on_behind_another_page_and_through_a_killed_server(new_site, visit):
    site = new_site()
    waiter, comer = visit(site), visit(site)
    for each in (waiter, comer):
        each.post("/play/opponent/")
    first_page = waiter.connect()
    assert first_page.ask("search", time_control="3+2", roams=True) is None
    first_page.close()
    unwatched = "from games.models import Search; print(Search.objects.filter(holder='').count())"
    eventually(lambda: site.shell(unwatched).split()[-1] == "1")
    site.server.kill()
    site.server.start()
    sockets = [waiter.connect(), comer.connect()]
    assert sockets[1].ask("search", time_control="3+2", roams=True) is None
    asked = sockets[0].latest("playing", lambda news: news["game"] or news["search"]["offer"])
    assert not asked["game"]
    for each in sockets:
        assert each.ask("confirm_opponent") is None
    assert len({each.latest("playing", lambda news: news["game"])["game"] for each in sockets}) == 1
