"""Boards on screens: their games, clocks, seats and results."""

import pytest
from django.utils import translation

from games import actions as games
from games.models import Game
from history.models import Record
from leisure.models import ListedGame
from live.refusals import Refusal
from players.actions import create_guest, set_online
from series import actions as series
from series import matches
from tests.games.test_starting import start
from tests.scripted import WON_GAMES, ScriptedGame, at, refused
from tests.tournaments.scripted import ScriptedEvent, pupil
from tournaments.actions import boards, entering, organising, results, rounds, seats
from tournaments.models import Tournament
from tournaments.names import Named
from tournaments.situations import situations

pytestmark = pytest.mark.django_db
WEEK = 7 * 24 * 60 * 60


def started(**settings):
    return ScriptedEvent.on_screens(**settings).start()


def outcome(event):
    board = event.board()
    return board.result, board.sets


def situation(event):
    board = event.board()
    with translation.override("en"):
        return situations(event.tournament, [board], at(event.now))[board.pk]


def go(event, seed, online):
    set_online(player_id=event.player(seed).pk, online=online, now=at(event.now))
    event.tend()


def to_board(event, action, **arguments):
    event.do(action, pairing_id=event.board().pk, **arguments)


@pytest.mark.parametrize("rules", WON_GAMES)
def test_game_s_result_becomes_the_board_s(rules):
    event = started(rules_key=rules)
    game = event.game().game
    assert (game.player_ids, game.starter) == ([event.player(1).pk, event.player(2).pk], 0)
    assert (outcome(event.play()), event.tournament.state) == (("1-0", [1, 0]), "finished")
    assert sum(event.board().stones or ()) == (48 if rules == "mangala.1" else 0)
    with refused(Refusal.SERIES_OVER):
        event.game().act(series.ask_rematch, 0)


def test_tending_again_changes_nothing():
    event = started(players=4).play()
    version = event.tournament.version
    for board in (1, 2, 1, 2):
        boards.tend(pairing_id=event.board(board).pk, now=at(0))
    assert (Game.objects.count(), event.tournament.version) == (2, version)


@pytest.mark.parametrize(
    ("sets", "winners", "expected"),
    [
        (2, [0, 1], ("1/2", [1, 1])),
        (2, [None, 1], ("0-1", [0.5, 1.5])),
        (3, [1, 1], ("0-1", [0, 2])),
        (5, [0, 1, None, 0, 0], ("1-0", [3.5, 1.5])),
    ],
)
def test_match_counts_once_it_is_decided(sets, winners, expected):
    event = started(sets=sets).play_sets(*winners[:-1])
    assert (event.board().result, event.game().game.starter) == ("", (len(winners) - 1) % 2)
    assert (outcome(event.play_sets(winners[-1])), Game.objects.count()) == (expected, len(winners))


def test_whoever_gives_up_a_match_while_ahead_loses_it():
    event = started(sets=3).end_set(0)
    event.game().act(matches.give_up_match, 0)
    assert outcome(event.tend()) == ("0-1", None)


@pytest.mark.parametrize(("sets", "winners"), [(1, [None]), (2, [0, 1])])
def test_drawn_knockout_match_gets_deciding_sets_until_one_is_won(sets, winners):
    event = started(format="knockout", sets=sets).play_sets(*winners, None)
    assert (event.board().result, event.game().game.starter) == ("", (sets + 1) % 2)
    assert outcome(event.play_sets(1)) == ("0-1", [sets / 2 + 0.5, sets / 2 + 1.5])


@pytest.mark.parametrize("how", ["leaves", "withdraws"])
def test_match_that_is_lost_before_its_deciding_set_s_first_move_was_played(how):
    event = started(format="knockout").play_sets(None)
    if how == "leaves":
        event.game().act(games.leave, 0, event.now)
    else:
        event.mark(1, "withdrawn")
    assert event.tend().board().result == "0-1"


def test_deciding_set_that_has_to_wait_is_not_shown_as_a_stopped_game():
    event = started(format="knockout").end_set(None)
    event.pause()
    assert situation(event.wait_until(60)).text == "Paused"
    to_board(event, results.set_on_wood, on=False)
    event.pause(False)
    assert outcome(event.end_set(0)) == ("1-0", [1.5, 0.5])


def test_pause_stops_the_clock_until_next_week_and_both_are_back():
    event = started(clock="5+0").play("11")
    # A turn's clock starts a second and a half after the move.
    event.wait_until(61.5).pause()
    with refused(Refusal.GAME_PAUSED):
        event.play("2")
    go(event, 2, False)
    event.wait_until(WEEK).pause(False)
    assert situation(event).missing_seat == 1
    go(event.wait_until(2 * WEEK), 2, True)
    assert event.wait_until(2 * WEEK + 241).board().result == ""
    assert event.wait_until(2 * WEEK + 242).board().result == "0-1"


def test_paused_game_holds_nobody_and_waits_for_their_other_game():
    event = started().play("11")
    event.pause()
    elsewhere = ScriptedGame(start(event.player(1), create_guest()))
    event.pause(False)
    assert situation(event).text == f"{pupil(1)} is in another game."
    elsewhere.act(games.resign, 0)
    assert not event.wait_until(2).game().game.paused


@pytest.mark.parametrize("clock", ["5+3", "none"])
def test_pause_holds_a_break_between_sets(clock):
    event = started(sets=3, clock=clock).end_set(0)
    event.pause()
    for action in (matches.next_set, matches.give_up_match, games.leave):
        with refused(Refusal.GAME_PAUSED):
            event.game().act(action, 1)
    assert Game.objects.count() == 1
    event.wait_until(WEEK).pause(False)
    assert outcome(event.end_set(0)) == ("1-0", [2, 0])


def test_extra_time_doubles_a_clock_and_a_minute_can_be_added():
    event = ScriptedEvent.on_screens(clock="5+0")
    event.to_entrant(entering.edit_entrant, 2, named=Named(pupil(2)), extra_time=True)
    to_board(event.start(), results.add_time, seat=0)
    game = event.game().game
    assert (game.remaining0_ms, game.remaining1_ms) == (6 * 60_000, 10 * 60_000)
    with refused(Refusal.OUT_OF_DATE):
        to_board(started(clock="none"), results.add_time, seat=0)


@pytest.mark.parametrize(
    ("moves", "offline", "blamed"), [("", [], 0), ("1", [], 1), ("", [1, 2], None), ("1", [1], 1)]
)
def test_no_show_is_shown_and_left_to_the_organiser(moves, offline, blamed):
    event = started()
    event.game().play(moves)
    assert not situation(event.wait_until(59)).needs_organiser
    for seed in offline:
        go(event, seed, False)
    shown = situation(event.wait_until(WEEK))
    assert (shown.needs_organiser, shown.missing_seat) == (True, blamed)
    assert event.game().game.status == "active"
    assert event.enter("-+").game().result == ("aborted", None)
    assert event.points == [0, 1]


def test_dead_tablet_loses_no_game_while_its_clock_has_time():
    event = started().play("11")
    go(event, 1, False)
    assert event.wait_until(200).board().result == ""


def test_board_waits_for_a_name_without_a_device():
    event = ScriptedEvent(2, on_wood=False, format="round_robin")
    event.as_player(seats.claim, create_guest(), entrant_id=event.entrant(1).pk)
    assert situation(event.start()).missing_seat == 1
    event.as_player(seats.claim, create_guest(), entrant_id=event.entrant(2).pk)
    assert event.play().points == [1, 0]


def test_seat_moves_to_another_device_with_its_position_and_clock():
    event = started(clock="5+0").play("21")
    dead = event.wait_until(31.5).player(1)
    tablet = event.hand_over(1)
    game = event.game().game
    assert (game.player0_id, game.remaining0_ms, game.paused) == (tablet.pk, 270_000, False)
    with refused(Refusal.NOT_A_PLAYER):
        games.resign(game_id=game.pk, player_id=dead.pk, now=at(event.now))
    assert event.play(WON_GAMES["mangala.1"][2:]).points == [1, 0]
    for model in (ListedGame, Record):
        assert not model.objects.filter(player=dead).exists()
        assert model.objects.filter(player=tablet).exists()


@pytest.mark.parametrize(
    ("chosen", "first"), [({"sets": 3}, 0), ({"format": "knockout"}, None)], ids=str
)
def test_seat_moves_between_two_sets(chosen, first):
    event = started(**chosen).end_set(first)
    tablet = event.hand_over(2)
    assert event.wait_until(20).game().player_ids[1] == tablet.pk
    assert event.end_set(0).board().result == "1-0"


def test_two_devices_can_change_seats_at_one_board():
    event = started().play("11")
    south, north = event.player(1), event.player(2)
    event.hand_over(1, north)
    assert event.game().game.paused
    event.hand_over(2, south)
    assert event.game().player_ids == [north.pk, south.pk]
    assert event.end_set(1).points == [0, 1]


def test_board_can_move_to_wood_and_back():
    event = started().play("11")
    first = event.game()
    to_board(event, results.set_on_wood, on=True)
    assert (first.result, event.board().game) == (("aborted", None), None)
    to_board(event, results.set_on_wood, on=False)
    assert not event.game().game.moves


def test_organiser_s_result_ends_a_match_in_its_break():
    event = started(sets=3).end_set(0).enter("0-1").wait_until(60)
    assert (outcome(event), Game.objects.count()) == (("0-1", None), 1)


def test_cleared_result_is_played_again():
    event = started().play().enter(None)
    assert (Game.objects.count(), event.end_set(1).points) == (2, [0, 1])


@pytest.mark.parametrize(("moves", "result"), [("1", "-+"), ("11", "0-1")])
def test_withdrawal_is_a_forfeit_until_both_have_moved(moves, result):
    event = started().play(moves)
    event.as_player(entering.withdraw, event.player(1))
    assert (event.board().result, event.game().game.status) == (result, "finished")


def test_winner_who_withdraws_before_the_timer_has_come_keeps_the_win():
    event = started(players=4)
    event.game().play(WON_GAMES["mangala.1"])
    event.as_player(entering.withdraw, event.player(1))
    assert event.board().result == "1-0"


def test_round_is_not_undone_over_a_result_that_the_timer_has_yet_to_take():
    event = started()
    event.game().play(WON_GAMES["mangala.1"])
    with refused(Refusal.ROUND_HAS_RESULTS):
        event.undo()
    assert event.tend().points == [1, 0]


def test_undoing_a_round_calls_its_games_off():
    event = started().play("11")
    first, row = event.game(), event.board().round_id
    event.call(rounds.undo_round, round_id=row)
    with refused(Refusal.UNAVAILABLE):
        event.preview(again=True)
    assert (event.tend().board().game, first.result) == (None, ("aborted", None))
    assert event.start().play().points == [1, 0]


def test_annulment_takes_the_point_away_until_it_is_lifted():
    event = started().play()
    for annulled, points in ((True, [0, 0]), (False, [1, 0])):
        games.set_annulled(game_id=event.game().id, annulled=annulled, note="", now=at(0))
        assert (event.tend().points, event.tournament.state) == (points, "finished")


def test_annulment_leaves_the_organiser_s_correction_alone():
    event = started().play().enter("1/2")
    games.set_annulled(game_id=event.game().id, annulled=True, note="", now=at(0))
    assert event.tend().points == [0.5, 0.5]


@pytest.mark.parametrize("sets", [1, 3])
def test_game_that_a_moderator_aborts_is_left_to_the_organiser(sets):
    event = started(sets=sets).play_sets(*[0] * (sets > 1))
    games.abort_game(game_id=event.game().id, note="", now=at(event.now))
    assert situation(event.tend()).stopped
    to_board(event, results.set_on_wood, on=False)
    assert event.play_sets(*[1] * (sets // 2 + 1)).board().result == "0-1"


def test_closing_calls_the_games_off_and_reopening_starts_them_afresh():
    event = started().play("11")
    first = event.game()
    organising.set_closed(tournament_id=event.id, closed=True, now=at(0))
    assert (event.tend().board().game, first.result) == (None, ("aborted", None))
    with refused(Refusal.TOURNAMENT_CLOSED):
        event.enter("1-0")
    with refused(Refusal.TOURNAMENT_OVER):
        event.join("Ali")
    organising.set_closed(tournament_id=event.id, closed=False, now=at(0))
    assert event.tend().play().points == [1, 0]


def test_deleting_frees_the_players_and_leaves_them_their_games():
    event = started(players=6, sets=3).end_set(0, board=2).end_set(0, board=3)
    event.game(3).act(matches.give_up_match, 0)
    event.tend().do(organising.delete_tournament)
    assert (Tournament.objects.count(), Game.objects.count()) == (0, 3)
    assert not any(game.goes_on for game in Game.objects.all())


def test_game_that_has_just_been_won_is_not_overruled_unseen():
    event = started()
    event.game().play(WON_GAMES[event.tournament.rules_key], event.now)
    with refused(Refusal.RESULT_CHANGED):
        event.enter("-+")
    with refused(Refusal.OUT_OF_DATE):
        event.call(results.set_on_wood, pairing_id=event.board().pk, on=True)
    assert event.tend().points == [1, 0]
