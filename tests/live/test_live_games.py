import signal
import sys
import time

import pytest

from tests.cases import read_cases
from tests.clients import friend_game, play

NEVER_POLLING = """
from live.hub import Hub
from mangala_site.cli import main
assert Hub._poll_forever
Hub._poll_forever = lambda hub, feed: None
main()
"""


def searching(visitor):
    visitor.post("/play/opponent/")
    socket = visitor.connect()
    assert socket.ask("search", time_control="10+5") is None
    return socket


def test_search_pairs_two_who_are_there_but_not_who_cancelled_or_went(arrive):
    cancelled = searching(arrive())
    assert cancelled.ask("cancel_search") is None
    searching(arrive()).close()
    first, second = searching(arrive()), searching(arrive())
    game = first.latest("playing", lambda news: news["game"])["game"]
    assert second.latest("playing", lambda news: news["game"])["game"] == game
    assert cancelled.latest("playing")["game"] is None
    lobby = arrive().connect()
    lobby.ask("list_games")
    lobby.latest("listing", lambda news: game in [each["id"] for each in news["live"]])


def test_spectators_are_counted_and_a_players_second_tab_is_not(arrive):
    host = arrive()
    game, seats = friend_game(host, arrive())
    second_tab = host.connect(watch=game)
    spectators = [arrive().connect(watch=game) for _ in range(2)]
    seats[1].latest("spectators", lambda news: news["count"] == 2)
    assert play([*seats, second_tab, *spectators], "14")["moves"] == ["1", "4"]
    spectators[0].close()
    seats[1].latest("spectators", lambda news: news["count"] == 1)


def test_change_that_was_never_announced_still_arrives(site, visit):
    game, seats = friend_game(visit(site), visit(site))
    site.shell(
        "from django.utils import timezone; from games import actions\n"
        f"player_id = Game.objects.get(pk='{game}').player0_id\n"
        f"actions.resign(game_id='{game}', player_id=player_id, now=timezone.now())"
    )
    ended = seats[1].latest("game", lambda state: state["outcome"])
    seats[1].latest("playing", lambda news: news["game"] is None)
    seats[1].latest("ping", lambda ping: ping["versions"] == {"game": ended["version"]})


@pytest.mark.slow
def test_timers_end_games_on_a_real_server(new_site, visit):
    site = new_site(
        MANGALA_FIRST_MOVE_SECONDS="5", MANGALA_OFFLINE_SECONDS="5", MANGALA_ABSENCE_SECONDS="1"
    )
    _, unstarted = friend_game(visit(site), visit(site))
    _, deserted = friend_game(visit(site), visit(site))
    absent = play(deserted, "11")["turn"]
    deserted[absent].close()
    witness = deserted[1 - absent]
    outcome = witness.latest("game", lambda state: state["outcome"])["outcome"]
    assert (outcome["ending"], outcome["winner"]) == ("left", 1 - absent)
    countdown = witness.all("game")[-2]
    assert (countdown["deadline"]["kind"], countdown["seats"][absent]["offline"]) == (
        "absence",
        True,
    )
    assert unstarted[0].latest("game", lambda s: s["outcome"])["outcome"]["ending"] == "aborted"


@pytest.mark.slow
def test_sleeping_server_charges_nobody(new_site, visit):
    site = new_site()
    _, seats = friend_game(visit(site), visit(site))
    before = play(seats, "11")
    site.server.process.send_signal(signal.SIGSTOP)
    time.sleep(4)
    site.server.process.send_signal(signal.SIGCONT)
    after = seats[0].latest("game", lambda state: state["version"] > before["version"])
    assert after["clock"]["starts_at"] - before["clock"]["starts_at"] >= 4000
    assert after["clock"]["remaining_ms"] == [300_000, 300_000]


@pytest.mark.services
def test_whole_game_with_each_player_on_another_process(new_site, visit):
    site = new_site()
    second = site.add_server()
    game, seats = friend_game(visit(site), visit(second))
    spectators = [visit(site).connect(watch=game), visit(second).connect(watch=game)]
    seats[0].latest("spectators", lambda news: news["count"] == 2)
    case = read_cases("games")[0]
    state = play([*seats, *spectators], case["moves"])
    assert (state["outcome"]["ending"], sorted(state["score"])) == ("played_out", [21, 27])


@pytest.mark.services
def test_moves_cross_processes_by_announcement_and_not_only_by_polling(new_site, visit):
    site = new_site()
    game, seats = friend_game(visit(site), visit(site))
    site.command = [sys.executable, "-c", NEVER_POLLING]
    spectator = visit(site.add_server()).connect(watch=game)
    # In step, since a spectator is spared a state that a newer one has overtaken.
    play([*seats, spectator], read_cases("games")[0]["moves"][:20])
    assert {len(state["moves"]) for state in spectator.all("game")} == set(range(21))
