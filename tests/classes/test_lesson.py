"""What the teacher starts and stops in a lesson."""

from datetime import timedelta

import pytest
from django.utils import timezone

from bots.actions import start_bot_game
from classes.actions import lesson
from classes.feeds import stamp_of
from games import actions as games
from games.clock import TIME_CONTROLS
from games.models import Game
from players.actions import block, create_guest, set_online
from series import matches
from tests.classes.scripted import (
    ScriptedClass,
    act,
    begun,
    played_out,
    real_name,
    refusal,
    start_round,
)
from tests.members import ban, member
from tests.scripted import race, refused
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db


def pairs(ours):
    """Each pupil by their place, and anyone else by their kind."""
    places = {each.pk: place for place, each in enumerate(ours.players)}
    return {frozenset(places.get(p.pk, p.kind) for p in game.players) for game in ours.games}


def against_bot(player, level="easy", clock=None):
    control = TIME_CONTROLS.get(clock)
    return start_bot_game(player=player, level=level, time_control=control, now=timezone.now())


def set_here(player, online):
    set_online(player_id=player.pk, online=online, now=timezone.now())


def test_lot_pairs_those_who_are_here_with_the_chosen_game_and_clock(monkeypatch):
    monkeypatch.setattr(lesson.random, "shuffle", list.reverse)
    ours = ScriptedClass(6).arrive(0, 1, 2, 4, 5)
    assert ours.pair(rules_key="ttt.1", clock="10+5", sets=1) is None
    assert pairs(ours) == {frozenset(each) for each in ({5, 4}, {2, 1}, {0, "bot"})}
    assert {(g.rules_key, g.time_control) for g in ours.games} == {("ttt.1", TIME_CONTROLS["10+5"])}


def test_strength_is_the_bot_beaten_and_then_the_games_won():
    ours = ScriptedClass(6).arrive()
    for place, level in ((0, "hard"), (3, "medium")):
        game = against_bot(ours.players[place], level)
        act(games.resign, game, game.player1)
    for winner, loser in ((1, 2), (5, 4)):
        act(games.resign, begun(ours.players[winner], ours.players[loser]), ours.players[loser])
    ours.pair(by_strength=True)
    assert pairs(ours) == {frozenset(each) for each in ({0, 3}, {1, 5}, {2, 4})}


@pytest.mark.parametrize(("with_teacher", "opponent"), [(False, "bot"), (True, "member")])
def test_odd_one_out_plays_the_bot_or_the_teacher(with_teacher, opponent):
    ours = ScriptedClass(1).arrive()
    ours.pair(with_teacher=with_teacher, sets=3)
    assert (pairs(ours), ours.games[0].terms.sets) == ({frozenset({0, opponent})}, 3)


def test_odd_one_out_plays_the_teacher_while_a_round_rules_out_the_bot():
    ours = ScriptedClass(2)
    start_round(ours.start_tournament(on_wood="True"))
    ours.arrive(0).pair()
    assert pairs(ours) == {frozenset({0, "member"})}


def test_game_left_from_an_earlier_lesson_calls_nobody_and_is_paused_for_the_next():
    ours = ScriptedClass(4).arrive(0, 1)
    ours.pair()
    Game.objects.update(started_at=timezone.now() - timedelta(days=7))
    assert not ours.tablet(0).get("/classes/").context["go"]
    assert ours.arrive().pair() is None
    assert [game.paused for game in ours.games] == [True, False, False]


def test_odd_one_out_plays_the_bot_while_the_teacher_is_at_another_board():
    ours = ScriptedClass(1).arrive()
    against_bot(ours.teacher, clock="10+5")
    ours.pair(with_teacher=True, clock="10+5")
    assert pairs(ours) == {frozenset({0, "bot"})}


@pytest.mark.parametrize("clock", ["none", "10+5"])
def test_odd_ones_match_against_the_bot_goes_on_to_its_next_set(clock):
    ours = ScriptedClass(1).arrive()
    ours.pair(sets=3, clock=clock)
    (first,) = ours.games
    act(games.resign, first, ours.players[0])
    act(matches.next_set, first, ours.players[0])
    assert [game.terms.set_number for game in ours.games] == [2]


@pytest.mark.parametrize("places", [(0, 1), (2, 3)])
def test_two_who_are_parted_by_a_block_both_get_a_classmate(places, monkeypatch):
    monkeypatch.setattr(lesson.random, "shuffle", lambda players: None)
    ours = ScriptedClass(4).arrive()
    one, another = (ours.players[place].pk for place in places)
    block(player_id=another, other_id=one, now=timezone.now())
    ours.pair()
    assert frozenset(places) not in pairs(ours)
    assert sorted(map(str, frozenset().union(*pairs(ours)))) == [*"0123"]


def test_pupil_who_has_blocked_the_teacher_gets_the_bot():
    ours = ScriptedClass(1).arrive()
    block(player_id=ours.players[0].pk, other_id=ours.teacher.pk, now=timezone.now())
    ours.pair(with_teacher=True)
    assert pairs(ours) == {frozenset({0, "bot"})}


def test_banned_and_busy_pupils_are_left_out_but_not_one_who_is_passing_the_time():
    ours = ScriptedClass(4).arrive()
    ban(ours.players[0].pk)
    against_bot(ours.players[1], clock="10+5")
    against_bot(ours.players[2])
    ours.pair()
    assert pairs(ours) == {frozenset(each) for each in ({1, "bot"}, {2, "bot"}, {2, 3})}


@pytest.mark.parametrize("clock", ["none", "10+5"])
def test_second_press_starts_nothing_and_a_latecomer_gets_a_game(clock):
    ours = ScriptedClass(4)
    assert ours.pair() == "nobody_to_pair"
    assert ours.arrive(0, 1, 2).pair(clock=clock) is None
    assert (ours.pair(clock=clock), len(ours.games)) == ("nobody_to_pair", 2)
    assert (ours.arrive(3).pair(clock=clock), len(ours.games)) == (None, 3)


@pytest.mark.parametrize("clock", ["none", "10+5"])
def test_match_between_two_sets_is_not_paired_again(clock):
    ours = ScriptedClass().arrive()
    ours.pair(sets=3, clock=clock)
    act(games.resign, ours.games[0], ours.players[0])
    assert ours.pair(clock=clock) == "nobody_to_pair"


@pytest.mark.django_db(transaction=True)
def test_two_tabs_at_once_give_nobody_two_games():
    ours = ScriptedClass(7).arrive()
    race(*[lambda: ours.call(lesson.pair_everyone)] * 2)
    seated = [each.pk for game in ours.games for each in game.players if each.is_pupil]
    assert len(seated) == len(set(seated)) > 1


@pytest.mark.parametrize("fields", [{"clock": "1+x"}, {"sets": 4}, {"rules_key": "go.1"}])
def test_pairing_on_unknown_terms_is_refused(fields):
    ours = ScriptedClass().arrive()
    assert (ours.pair(**fields), ours.games) == ("bad_filter", [])


@pytest.mark.parametrize("clock", ["none", "10+5"])
def test_pause_stops_every_game_of_the_class_and_all_go_on_again(clock):
    ours = ScriptedClass(4).arrive(0, 1, 2)
    ours.pair(clock=clock)
    against_bot(ours.arrive(3).players[3])
    against_bot(create_guest(), clock="10+5")
    assert ours.press("pause", on="1") is None
    assert [game.paused for game in ours.games] == [True] * 3
    game = next(each for each in ours.games if each.kind == "class")
    with refused("game_paused"):
        act(games.play_move, game, game.player_at(game.turn), ply=0, move="1")
    ours.press("pause")
    assert [game.paused for game in ours.games] == [False] * 3


def test_game_stays_paused_until_both_are_back():
    ours = ScriptedClass().arrive()
    ours.pair(clock="10+5")
    ours.press("pause", on="1")
    for away in (lambda: set_here(ours.players[0], False), lambda: ours.to_pupil("sign-out")):
        away()
        ours.press("pause")
        assert ours.games[0].paused
        ours.arrive()
    ours.press("pause")
    assert not ours.games[0].paused


def test_paused_game_does_not_go_on_beside_a_newer_one_of_the_lesson():
    ours = ScriptedClass().arrive()
    ours.pair()
    ours.press("pause", on="1")
    ours.pair()
    ours.press("pause", on="1")
    ours.press("pause")
    assert [game.paused for game in ours.games] == [True, False]


def test_game_against_an_outsider_is_neither_paused_nor_ended():
    ours = ScriptedClass(1).allow(strangers="1").arrive()
    begun(member(), ours.players[0])
    ours.press("pause", on="1")
    ours.press("end-games")
    assert [game.paused for game in ours.games] == [False]


def test_ending_leaves_no_result_and_spares_games_that_pupils_chose():
    ours = ScriptedClass(3).arrive()
    own = begun(*ours.players[:2])
    ours.pair(sets=3)
    assert ours.press("end-games") is None
    assert ours.games == [own]
    ended = Game.objects.exclude(pk=own.pk).values_list("ending", "winner", "break_ends_at")
    assert list(ended) == [("aborted", None, None)] * 2


def test_tournament_takes_whole_classes_and_all_their_teachers():
    ours, colleague = ScriptedClass(3), member()
    theirs = ScriptedClass(2, ours.teacher, "4/B")
    theirs.add_teacher(colleague)
    assert ours.start_tournament().entrants.count() == 3
    event = ours.start_tournament(theirs, ours, on_wood="1")
    seats = set(event.entrants.values_list("player", "school"))
    assert seats == {(p.pk, each.classroom.name) for each in (ours, theirs) for p in each.players}
    assert (set(event.organisers.all()), event.on_wood) == ({ours.teacher, colleague}, True)
    assert real_name(2) in ours.browser.get(f"/tournaments/{event.code}/players/").text


def test_tournament_needs_pupils():
    empty = ScriptedClass(0)
    asked = [{}, {"class_ids": "x"}, {"class_ids": empty.id}]
    answers = [refusal(empty.browser.post("/classes/tournament/", each)) for each in asked]
    assert answers == ["nothing_chosen", "nothing_chosen", "too_few_entrants"]
    assert not Tournament.objects.exists()


def test_two_classes_meet_in_their_teachers_tournament_which_pause_all_pauses():
    ours = ScriptedClass(1).arrive()
    start_round(ours.start_tournament(ScriptedClass(1, ours.teacher, "4/B").arrive()))
    assert ours.pair() == "nobody_to_pair"
    ours.press("pause", on="1")
    ours.press("end-games")
    assert (Tournament.objects.get().paused, len(ours.games)) == (True, 1)
    ours.press("pause")
    assert not Tournament.objects.get().paused


def test_class_page_is_told_of_each_change_and_shows_the_boards(arrive):
    ours = ScriptedClass()
    socket = arrive().connect(cookies=ours.browser.cookies.output([], "", ";"))
    assert socket.ask("watch_class", id=ours.id, boards=True) is None
    stamps = [socket.latest("class")["stamp"]]
    for change in (ours.open_door, ours.arrive, ours.pair, lambda: ours.press("pause", on="1")):
        change()
        stamps.append(socket.latest("class", lambda told: told["stamp"] not in stamps)["stamp"])
    socket.latest("boards", lambda told: list(told["boards"]) == [ours.games[0].pk])


def test_pupils_page_calls_them_to_their_board_until_the_game_is_over():
    ours = ScriptedClass().arrive()
    tablet = ours.tablet()
    ours.pair()
    (game,), stamp = ours.games, stamp_of(ours.classroom)
    assert tablet.get("/classes/").context["go"] == game.pk
    played_out(game)
    assert not tablet.get("/classes/").context["go"]
    assert stamp_of(ours.classroom) != stamp


def test_teachers_page_hears_of_a_pupils_ban():
    ours = ScriptedClass().arrive()
    stamp = stamp_of(ours.classroom)
    ban(ours.players[0].pk)
    assert stamp_of(ours.classroom) != stamp
