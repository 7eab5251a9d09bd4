"""Entrants with typed names, on fewer devices than there are of them."""

import pytest
from django.test import Client
from django.utils import timezone

from games import actions
from games.actions import sharing
from games.models import Game
from players.actions import create_guest, set_online
from tests.classes.scripted import refusal, signed_in
from tests.members import browser_of, member
from tests.scripted import WON_GAMES, at, refused
from tests.tournaments.scripted import ScriptedEvent
from tournaments.actions import organising, seats
from tournaments.models import Pairing
from tournaments.situations import situations

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def scripted_time(monkeypatch):
    """The pages act at the time of the script."""
    monkeypatch.setattr(timezone, "now", lambda: at(0))


def event_with_devices(players, devices, **settings):
    event = ScriptedEvent(players, on_wood=False, **{"format": "round_robin"} | settings)
    browsers = []
    for seed in range(1, devices + 1):
        event.as_player(seats.claim, guest := create_guest(), entrant_id=event.entrant(seed).pk)
        browsers.append(browser_of(guest))
    return event.start(), browsers


def open_board(event, browser):
    address = browser.post(f"/tournaments/{event.code}/share/").url
    return Game.objects.get(pk=address.split("/")[-2])


def confirm(event, browser, game, entrant):
    answer = browser.post(f"/game/{game.pk}/share/confirm/", {"code": entrant.own_code})
    event.tend()
    return refusal(answer)


def take_device(event, browser, entrant):
    answer = browser.post(f"/tournaments/{event.code}/device/", {"code": entrant.own_code})
    event.tend()
    return refusal(answer)


def play_on(browser, game, moves=WON_GAMES["mangala.1"]):
    owner = signed_in(browser)
    for move in moves:
        game.refresh_from_db()
        facts = {"game_id": game.pk, "player_id": owner, "ply": len(game.moves), "now": at(0)}
        if game.seat_of(owner) == game.turn:
            actions.play_move(move=move, **facts)
        else:
            sharing.for_opponent(actions.play_move, move=move, **facts)


def situation(event, board=1):
    pairing = event.board(board)
    return situations(event.tournament, [pairing], at(0))[pairing.pk].text


def test_six_entrants_play_a_whole_round_robin_on_three_devices_with_entry_locked():
    event, browsers = event_with_devices(6, 3)
    event.do(organising.lock_entry, on=True)
    for number in range(1, 6):
        if number > 1:
            event.start()
        free, tables = list(browsers), []
        boards = [event.board(each) for each in (1, 2, 3)]
        for board in sorted(boards, key=lambda board: -sum(e.has_device for e in board.entrants)):
            board = Pairing.objects.get(pk=board.pk)
            ours = [b for b in free if signed_in(b) in (board.a.player_id, board.b.player_id)]
            free.remove(browser := (ours or free)[0])
            if not ours:
                assert take_device(event, browser, board.a) is None
                board = Pairing.objects.get(pk=board.pk)
            guest = next(each for each in board.entrants if each.player_id != signed_in(browser))
            game = open_board(event, browser)
            assert confirm(event, browser, game, guest) is None
            play_on(browser, game, "21")
            tables.append((browser, game))
        for browser, game in tables:
            play_on(browser, game, WON_GAMES["mangala.1"][2:])
        assert sum(event.tend().points) == 3 * number
    assert event.tournament.is_over


def test_desk_tells_each_stage_and_the_organiser_confirms():
    event, (browser,) = event_with_devices(2, 1)
    assert situation(event) == "Öğrenci 2 has no device yet."
    assert "Share this device" in browser.get(f"/tournaments/{event.code}/").text
    game = open_board(event, browser)
    assert situation(event).startswith("They want to share a device.")
    assert confirm(event, browser, game, event.entrant(1)) == "wrong_code"
    for organiser, shared in ((ScriptedEvent(), False), (event, True)):
        desk = f"/tournaments/{organiser.code}/do/share/"
        assert refusal(browser_of(organiser.organiser).post(desk, {"games": game.pk})) is None
        assert (event.game().game.shared_at is not None) == shared
    play_on(browser, game, "213")
    assert situation(event) == "Playing on one device"
    set_online(player_id=signed_in(browser), online=False, now=at(0))
    assert situation(event).count("is offline") == 2


def test_name_can_be_pressed_until_its_player_sits_at_the_shared_board():
    event, (browser,) = event_with_devices(2, 1)
    game, claim = open_board(event, browser), {"entrant_id": event.entrant(2).pk}
    confirm(event, browser, game, event.entrant(2))
    with refused("place_taken"):
        event.as_player(seats.claim, create_guest(), **claim)
    browser.post(f"/game/{game.pk}/share/stop/")
    event.as_player(seats.claim, guest := create_guest(), **claim)
    assert (event.game().game.player1, event.game().game.paused) == (guest, False)


@pytest.mark.parametrize("seed", [1, 2])
def test_moving_either_seat_to_another_device_ends_the_sharing(seed):
    event, (browser,) = event_with_devices(2, 1)
    confirm(event, browser, open_board(event, browser), event.entrant(2))
    event.hand_over(seed)
    assert event.game().game.sharing_seat is None


def test_game_whose_device_died_goes_on_once_the_two_share_another():
    event, (browser,) = event_with_devices(2, 1)
    confirm(event, browser, game := open_board(event, browser), event.entrant(2))
    play_on(browser, game, "213")
    spare = browser_of(event.hand_over(1))
    assert event.game().game.paused
    assert confirm(event, spare, game, event.entrant(2)) is None
    play_on(spare, game, WON_GAMES["mangala.1"][3:])
    assert event.tend().points == [1, 0]


def test_deciding_set_stays_on_the_device():
    event, (browser,) = event_with_devices(2, 1, format="knockout")
    confirm(event, browser, first := open_board(event, browser), event.entrant(2))
    decider = event.end_set(None).wait_until(60).game().game
    assert decider != first
    play_on(browser, decider)
    assert event.tend().tournament.is_over


def test_code_takes_no_seat_that_is_on_a_device_and_no_members_device():
    event, _ = event_with_devices(2, 1)
    assert take_device(event, Client(), event.entrant(1)) == "place_taken"
    assert take_device(event, browser_of(member()), event.entrant(2)) == "own_device"
    assert take_device(event, Client(), ScriptedEvent().entrant(2)) == "unknown_code"
    assert take_device(event, Client(), event.entrant(2)) is None


def test_only_its_owner_and_the_organisers_see_a_code():
    event, (browser,) = event_with_devices(2, 1)
    mine, theirs = (event.entrant(seed).own_code for seed in (1, 2))
    pages = [f"/tournaments/{event.code}/{page}" for page in ("", "print/codes/", "rounds/")]
    pages.append(open_board(event, browser).get_absolute_url())
    seen = "".join(browser.get(page).text for page in pages)
    assert (mine in seen, theirs in seen) == (True, False)
    assert theirs in browser_of(event.organiser).get(pages[1]).text


def test_members_at_one_device_play_for_the_standings_but_for_no_rating():
    cheat = member()
    event = ScriptedEvent.on_screens(2, [cheat, member()], organiser=cheat, rated=True, sets=2)
    browser, game = browser_of(cheat), event.start().game().game
    assert game.terms.rated
    assert "this game will not be rated" in browser.get(game.get_absolute_url()).text
    assert confirm(event, browser, game, event.entrant(2)) is None
    play_on(browser, game)
    play_on(browser, event.wait_until(60).game().game)
    assert sum(event.tend().points) > 0
    assert [each.rated_at for each in Game.objects.all()] == [None, None]
