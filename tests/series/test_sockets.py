import pytest

from tests.clients import friend_game


def hears(socket, state):
    news = socket.latest("rematches", lambda m: [r for r in m["rematches"] if r["state"] == state])
    return next(each for each in news["rematches"] if each["state"] == state)


def finished_game(host, guest):
    game, seats = friend_game(host, guest)
    assert seats[0].ask("resign", game=game) is None
    return game, seats


def test_consumer_times_a_request_out_also_after_a_reconnection(arrive, settings):
    settings.REMATCH_SECONDS = 2
    host = arrive()
    game, seats = finished_game(host, arrive())
    assert seats[0].ask("ask_rematch", game=game) is None
    assert [hears(seat, "asked")["by_me"] for seat in seats] == [True, False]
    for seat in seats:
        seat.close()
    assert hears(host.connect(), "unanswered")["by_me"] is False


def test_spectators_request_is_refused_and_they_hear_of_nobodys(arrive):
    game, seats = finished_game(arrive(), arrive())
    guest = arrive()
    guest.post("/play/friend/")
    spectator = guest.connect(watch=game)
    assert spectator.ask("watch_series", game=game) is None
    assert spectator.ask("ask_rematch", game=game) == "not_a_player"
    for seat in seats:
        assert seat.ask("ask_rematch", game=game) is None
    latest = spectator.latest("series", lambda series: series["has_rematch"])["latest"]
    assert latest == {"game": hears(seats[0], "started")["next"], "live": True}
    assert [news["rematches"] for news in spectator.all("rematches")] == [[]]


@pytest.mark.services
def test_rematch_with_each_player_on_another_process(new_site, visit):
    site = new_site()
    game, seats = finished_game(visit(site), visit(site.add_server()))
    assert seats[0].ask("ask_rematch", game=game) is None
    hears(seats[1], "asked")
    assert seats[1].ask("answer_rematch", game=game, accept=True) is None
    (next_game,) = {hears(seat, "started")["next"] for seat in seats}
    assert seats[0].latest("playing", lambda news: news["game"])["game"] == next_game


@pytest.mark.services
@pytest.mark.parametrize(
    ("dying", "wait_s", "reason"), [(0, 60, "restarted"), (1, 3, "unanswered")]
)
def test_request_ends_when_either_players_process_dies(new_site, visit, dying, wait_s, reason):
    site = new_site(MANGALA_REMATCH_SECONDS=str(wait_s))
    game, seats = finished_game(visit(site), visit(site.add_server()))
    assert seats[0].ask("ask_rematch", game=game) is None
    hears(seats[1], "asked")
    site.servers[dying].kill()
    assert hears(seats[1 - dying], reason)["next"] is None
