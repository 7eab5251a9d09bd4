"""Two at once, each on a connection of their own."""

from functools import partial

import pytest

from games import actions as games
from games.models import Game
from live.refusals import Refusal
from players.actions import create_guest, delete_account, rename
from tests.games.test_starting import start
from tests.members import ban, member
from tests.scripted import T0, at, race
from tests.tournaments.scripted import ScriptedEvent
from tournaments.actions import boards, entering, results, rounds, seats
from tournaments.models import Entrant, Pairing
from tournaments.names import Named
from tournaments.systems.records import Result

pytestmark = pytest.mark.django_db(transaction=True)


def entry(event, result, board=1):
    facts = {"pairing_id": event.board(board).pk, "seen": 0, "result": Result(result)}
    return partial(event.call, results.set_result, **facts)


def by_guests(event, action, **arguments):
    facts = {"tournament_id": event.id, "now": T0, **arguments}
    return [partial(action, player_id=create_guest().pk, **facts) for _ in range(2)]


def tending(event):
    return partial(boards.tend, pairing_id=event.board().pk, now=T0)


def test_one_of_two_different_results_is_refused():
    event = ScriptedEvent(2).start()
    codes = race(entry(event, "1-0"), entry(event, "0-1"))
    assert set(codes) == {None, Refusal.RESULT_CHANGED}
    assert event.board().result == ("1-0", "0-1")[codes.index(None)]


def test_last_two_results_end_the_event():
    event = ScriptedEvent(4, rounds_chosen=1).start()
    assert race(entry(event, "1-0"), entry(event, "1-0"), entry(event, "0-1", 2)) == [None] * 3
    assert (event.tournament.state, event.log.count("result")) == ("finished", 2)


def test_round_is_paired_once_started_once_and_gets_one_game_a_board():
    event = ScriptedEvent.on_screens()
    assert race(event.preview, event.preview) == [None, None]
    starting = partial(event.call, rounds.start_round, round_id=event.preview())
    assert race(starting, starting) == race(tending(event), tending(event)) == [None, None]
    assert (Pairing.objects.count(), Game.objects.count()) == (1, 1)
    assert event.log.count("round_started") == 1


def test_result_and_undo_exclude_each_other():
    event = ScriptedEvent(2).start()
    undo = partial(event.call, rounds.undo_round, round_id=event.board().round_id)
    assert race(entry(event, "1-0"), undo) in (
        [None, Refusal.ROUND_HAS_RESULTS],
        [Refusal.OUT_OF_DATE, None],
    )


def test_last_place_and_a_name_each_go_to_one_device():
    event = ScriptedEvent(99, format="round_robin")
    joins = by_guests(event, entering.join, named=Named("Ali"))
    claims = by_guests(event, seats.claim, entrant_id=event.entrant(1).pk)
    assert set(race(*joins)) == {None, Refusal.ROUND_ROBIN_FULL}
    assert set(race(*claims)) == {None, Refusal.PLACE_TAKEN}
    assert (Entrant.objects.count(), Entrant.objects.exclude(player=None).count()) == (100, 2)


def test_board_and_another_game_do_not_both_get_a_player():
    event = ScriptedEvent.on_screens()
    event.call(rounds.start_round, round_id=event.preview())
    race(tending(event), partial(start, event.player(1), create_guest()))
    assert Game.objects.count() == 1


@pytest.mark.parametrize("other", ["timer", "ban", "organiser", "deletion", "renaming"])
def test_ending_that_crosses_another_change_leaves_one_result(other):
    loser = member("Selin")
    event = ScriptedEvent.on_screens(seated=[loser]).start().play("11")
    attempts = {
        "deletion": partial(delete_account, player_id=loser.pk, now=at(0)),
        "renaming": partial(rename, player_id=loser.pk, name="Pelin", now=at(0)),
        "timer": tending(event),
        "ban": partial(ban, event.player(1).pk),
        "organiser": entry(event, "0-1"),
    }
    race(partial(event.game().act, games.resign, 0), attempts[other], tending(event))
    assert (event.tend().points, event.log.count("result")) == ([0, 1], 1)
