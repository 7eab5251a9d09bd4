import json
import resource
import time

import pytest
from playwright.sync_api import expect

from tests.browser.tabs import PHONE, play_moves, seat_friends
from tests.clients import SHORT_GAME
from tests.servers import eventually

pytestmark = [pytest.mark.journey, pytest.mark.service_worker]


class Line:
    """Sits between a tab and the server, and loses what it is told to."""

    def __init__(self, tab):
        self.lose_from_server = self.lose_from_page = lambda message: False
        tab.page.route_web_socket("**/socket/*", self._join)

    def _join(self, page):
        server = page.connect_to_server()
        server.on_message(lambda text: self.lose_from_server(json.loads(text)) or page.send(text))
        page.on_message(lambda text: self.lose_from_page(json.loads(text)) or server.send(text))


def clock_state(tab):
    return tab.page.evaluate(
        """async () => {
          const page = new DOMParser().parseFromString(await (await fetch("")).text(), "text/html");
          const { state, now } = JSON.parse(page.querySelector("#game-data").textContent);
          return { ...state.clock, now };
        }"""
    )


def test_killed_server_loses_no_move_and_charges_no_clock(new_site, person):
    site = new_site()
    seats = seat_friends(person(site.url), person(site.url))
    starter = seats[0].to_move
    play_moves(seats, starter, SHORT_GAME[:4])
    for tab in seats:
        tab.shows(starter, SHORT_GAME[:4])
    before = clock_state(seats[0])

    site.server.kill()
    killed_at = time.time()
    for tab in seats:
        tab.sees("Reconnecting…")
    seats[0].page.wait_for_timeout(3000)
    site.server.start()
    # The server's own record of when it came back, so that a slow test is not a failing one.
    back_at = float(site.shell("print(Uptime.objects.get().up_since.timestamp())"))
    down_ms = (back_at - killed_at) * 1000
    assert down_ms > 3000
    for tab in seats:
        expect(tab.page.locator("#notice")).not_to_contain_text("Reconnecting")
    after = clock_state(seats[0])
    assert after["remaining_ms"] == before["remaining_ms"]
    assert after["starts_at"] - before["starts_at"] >= down_ms

    play_moves(seats, starter, SHORT_GAME[4:], after=SHORT_GAME[:4])
    seats[starter].sees("You won!", "#result")


def test_lost_messages_reloads_and_second_tabs_all_reach_the_true_state(site, person):
    tabs = [person(site.url), person(site.url)]
    lines = [Line(tab) for tab in tabs]
    seat_friends(*tabs)
    starter = tabs[0].to_move
    first, second = tabs[starter], tabs[1 - starter]

    # The opponent's move is swallowed once; the next heartbeat reveals the gap.
    lost = []
    lines[1 - starter].lose_from_server = lambda message: (
        message.get("moves") == ["1"] and not lost and not lost.append(message)
    )
    first.play(1)
    second.shows(starter, "1")
    assert lost

    # The player's own move is swallowed; it is sent again on a new connection, and played once.
    swallowed = []
    lines[1 - starter].lose_from_page = lambda message: (
        message["type"] == "move" and not swallowed and not swallowed.append(message)
    )
    second.play(2)
    first.shows(starter, "12")
    assert swallowed

    twin = first.another()
    twin.play(2)
    second.page.reload()
    for tab in (first, twin, second):
        tab.shows(starter, "122")


def test_move_refused_during_an_outage_is_sent_again_without_a_press(new_site, person):
    site = new_site(sqlite=True)
    seats = seat_friends(person(site.url), person(site.url))
    starter = seats[0].to_move
    expect(seats[starter].pit(1)).to_be_enabled()
    server, unlimited = site.server.process.pid, resource.RLIM_INFINITY
    resource.prlimit(server, resource.RLIMIT_FSIZE, (0, unlimited))
    seats[starter].play(1)
    seats[starter].sees("Send again")
    resource.prlimit(server, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    seats[1 - starter].shows(starter, "1")


def test_sleeping_phone_is_shown_offline_and_catches_up(new_site, person):
    site = new_site(MANGALA_OFFLINE_SECONDS="5")
    seats = seat_friends(person(site.url), person(site.url))
    starter = seats[0].to_move
    awake, sleeper = seats[starter], seats[1 - starter]
    play_moves(seats, starter, "11")
    awake.shows(starter, "11")

    debugger = sleeper.page.context.new_cdp_session(sleeper.page)
    debugger.send("Debugger.enable")
    debugger.send("Debugger.pause")
    awake.sees("Offline", "#far-seat")
    awake.play(2)
    awake.sees("to come back")
    awake.audit()
    debugger.send("Debugger.resume")
    sleeper.shows(starter, "112")
    awake.sees("Thinking…", "#far-seat")


def seconds_left(tab):
    minutes, seconds = tab.page.inner_text("#near-seat .clock").split(":")
    return int(minutes) * 60 + int(seconds)


def test_clock_ignores_the_devices_time_and_runs_through_a_cut_that_loses_no_move(site, person):
    seats = seat_friends(*(person(site.url, PHONE, service_workers="block") for _ in range(2)))
    starter = seats[0].to_move
    mover, waiting = seats[starter], seats[1 - starter]
    play_moves(seats, starter, "11")
    expect(mover.pit(2)).to_be_enabled()
    mover.page.context.set_offline(True)
    mover.play(2)
    mover.sees("Your move will be sent. You lose after 60 s offline on your turn.", "#notice")
    assert mover.layout_faults() == []

    mover.page.evaluate("() => { window.trueNow = Date.now; }")
    for hours in (1, -1):
        before = seconds_left(mover)
        mover.page.evaluate("ms => { Date.now = () => trueNow() + ms; }", hours * 3_600_000)
        eventually(lambda before=before: seconds_left(mover) != before)
        assert 200 < seconds_left(mover) < before
    expect(mover.page.locator("#announcer")).not_to_contain_text("running out")

    asked = []
    mover.page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    mover.page.goto("about:blank")
    assert asked == ["beforeunload"]
    mover.page.context.set_offline(False)
    mover.page.goto(f"{site.url}/rules/")
    mover.sees("Your move has been sent.", "#news")
    waiting.shows(starter, "112")

    waiting.page.context.set_offline(True)
    waiting.page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide'))")
    waiting.play(2)
    mover.hit(mover.page.locator("#way-back"))
    mover.press("Resign")
    mover.press("Resign", "#confirm")
    mover.sees("You resigned.", "#result")
    waiting.page.context.set_offline(False)
    waiting.page.reload()
    waiting.hears("The game ended before your move arrived.")


def test_flag_falls_on_both_pages(site, person):
    seats = seat_friends(person(site.url), person(site.url))
    starter = seats[0].to_move
    play_moves(seats, starter, "11")
    seats[starter].shows(starter, "11")
    site.shell(
        "from datetime import timedelta; from django.db.models import F\n"
        "earlier = {f: F(f) - timedelta(seconds=299) for f in ('turn_starts_at', 'deadline_at')}\n"
        f"Game.objects.filter(pk='{seats[0].page.url.split('/')[-2]}').update(**earlier)"
    )
    seats[starter].sees("You ran out of time.", "#result")
    seats[starter].sees("0:00", "#near-seat")
    seats[1 - starter].sees("You won!", "#result")


def test_move_made_while_a_restored_page_reconnects_is_sent(site, person):
    seats = seat_friends(person(site.url), person(site.url))
    starter = seats[0].to_move
    expect(seats[starter].pit(1)).to_be_enabled()
    seats[starter].page.evaluate(
        """() => {
          dispatchEvent(new PageTransitionEvent("pagehide", { persisted: true }));
          dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
          document.querySelector("#board .pit").click();
        }"""
    )
    seats[1 - starter].shows(starter, "1")


@pytest.mark.parametrize(
    "files", ["css/joined/home-*.css", "js/site/shared.js", "js/pages/home.js"]
)
def test_page_whose_files_were_cut_off_reloads_once_they_can_be_had(site, person, files):
    tab = person(None, service_workers="block")
    tab.page.route(f"**/{files}", lambda route: route.abort(), times=2)
    # Asked of the page afterwards: the reload may come before `goto` has returned.
    tab.page.goto(site.url, wait_until="commit")
    tab.page.wait_for_function(
        "() => performance.getEntriesByType('navigation')[0]?.type === 'reload'"
    )
    expect(tab.page.locator("main .stone").first).to_be_visible()
