import json

import pytest
from playwright.sync_api import expect

from games.rules import RULES
from games.titles import TITLES
from tests.browser.leisure import badge, begin, challenge, join, move, rows, take_turns
from tests.browser.tabs import PHONE
from tests.members import PASSWORD
from tests.scripted import WON_GAMES

pytestmark = pytest.mark.journey

WON_IN = {"mangala.1": 5, "ttt.1": 3, "four_in_a_row.1": 4, "chess.1": 3}


@pytest.mark.parametrize("key", RULES)
def test_a_whole_game_with_one_player_closing_the_browser_between_moves(key, site, person):
    home, away = person(None), person(None, size=PHONE, touch=True)
    join(home, site)
    address = challenge(home, site, join(away, site), key)
    cookies = away.page.context.storage_state()

    def come_back(standing):
        away.page.context.close()
        tab = person(f"{site.url}/games/", size=PHONE, touch=True, storage_state=cookies)
        expect(rows(tab)).to_contain_text([f"{TITLES[key]} {standing}"])
        return tab

    away = come_back("They challenged you")
    badge(away, 1)
    away.hit(rows(away))
    away.press("Accept")
    away.at_board()
    rules, starter = RULES[key], home.at_board().to_move
    position = rules.start(starter)
    for ply, played in enumerate(WON_GAMES[key], start=1):
        if rules.turn(position) == 0:
            away.page.context.close()
            move(home, played)
        else:
            away = come_back("Your move")
            away.hit(rows(away))
            move(away, played)
            expect(away.page.locator("#near-seat")).not_to_contain_text("Sending")
        position = rules.play(position, played).position
        expect(home.page.locator("#moves .move")).to_have_count(ply)

    away = come_back("You won" if starter == 1 else "You lost")
    badge(away, 0)
    expect(rows(away).locator(".small > *")).to_be_visible()
    home.sees("You won!" if starter == 0 else " won", "#result")
    home.audit()
    home.press("Rematch")
    expect(rows(away)).to_contain_text(["They want a rematch", "You"])
    away.hit(rows(away).first)
    away.press("Accept")
    assert home.at_board().to_move == away.at_board().to_move == 1 - starter
    home.sees("1 – 0" if starter == 0 else "0 – 1", "#series")
    away.audit()
    away.press("Back to the list")
    expect(rows(away)).to_have_count(2)

    spectator = person(address)
    spectator.page.keyboard.press("Home")
    spectator.sees(f"Move 0 of {WON_IN[key]}", "#notice")
    expect(spectator.page.locator("#moves .move-number:visible")).to_have_text(
        [f"{number}." for number in range(1, WON_IN[key] + 1)]
    )
    spectator.page.keyboard.press("ArrowRight")
    spectator.hears("Move 1: Oyuncu")


def test_the_list_its_filters_and_the_keys_of_the_document(site, person):
    me, other = person(None), person(None)
    name = join(me, site)
    me.sees("No games yet")
    me.audit()
    join(other, site)
    for key in ("chess.1", "four_in_a_row.1", "ttt.1"):
        address = challenge(other, site, name, key)
    badge(me, 3)
    expect(me.page.locator("#rows .dot")).to_have_count(3)
    other.audit()
    keys = me.page.keyboard

    for key in ("ArrowDown", "ArrowDown", "Enter"):
        keys.press(key)
    me.sees("Four in a Row · No clock")
    me.page.wait_for_load_state()
    keys.press("d")
    me.sees("You declined this challenge")
    me.page.goto(address)
    keys.press("a")
    other.at_board().page.keyboard.press("5")
    me.sees("Your turn", "#near-seat")
    keys.press("5")
    me.sees("That cell is taken", "#notice")
    for key in ("ArrowUp", "ArrowUp", "ArrowLeft", "Enter"):
        keys.press(key)
    expect(other.control("Cell 1, O")).to_be_visible()
    me.sees("Move sent", "#near-seat")
    keys.press("9")
    me.sees("It isn't your turn yet", "#notice")

    for shown in (["Their move"], ["They challenged you"], ["Declined"]):
        keys.press("f")
        expect(me.page.locator("#rows .standing")).to_have_text(shown)
    keys.press("f")
    keys.press("Shift+D")
    other.sees("offers a draw", "#notice")
    other.page.keyboard.press("n")
    me.sees("Your draw offer was declined", "#notice")

    keys.press("Escape")
    expect(rows(me).first).to_be_focused()
    keys.press("x")
    me.press("Forget", "#confirm")
    expect(rows(me)).to_have_count(2)
    move(other, "9")
    expect(rows(me)).to_contain_text(["Your move", "Declined", "They challenged you"])
    me.hit(rows(me).first)
    me.at_board().page.keyboard.press("Shift+R")
    me.press("Resign", "#confirm")
    expect(rows(other).first).to_contain_text("You won: they resigned")
    keys.press("n")
    me.sees("People you have played")
    me.audit(scrolls=True)
    me.hit(me.page.locator(".people a"))
    me.sees("Which game?")
    me.audit(scrolls=True)


def test_a_clocked_challenge_is_live_and_so_is_its_rematch(site, person):
    tabs = begin(person(None), person(None, size=PHONE), site, "four_in_a_row.1", "3+2")
    take_turns(tabs, "444444")
    tabs[0].sees("Your turn", "#near-seat")
    tabs[0].page.keyboard.press("4")
    tabs[0].sees("That column is full", "#notice")
    tabs[0].audit()
    take_turns(tabs, "1212121")
    for tab in tabs:
        tab.press("Rematch")
    for tab in tabs:
        tab.sees("Now", "#series")
    assert tabs[0].at_board().to_move == 1
    tabs[1].audit()


def test_a_failed_move_is_sent_again_and_played_once(site, person):
    first, second = begin(person(None), person(None), site, "four_in_a_row.1")
    sent, held, mode = [], [], ["refuse"]

    def relay(page_side):
        server_side = page_side.connect_to_server()

        def outward(text):
            message = json.loads(text)
            if message["type"] == "move":
                sent.append((message["ply"], message["move"]))
            if message["type"] != "move" or mode[0] != "refuse":
                server_side.send(text)
            if message["type"] == "move" and mode[0] != "pass":
                refusal = {"type": "refused", "ref": message["ref"], "code": "unavailable"}
                page_side.send(json.dumps(refusal))

        def inward(text):
            news = mode[0] == "lose the answer" and json.loads(text)["type"] == "game"
            held.append(text) if news else page_side.send(text)

        page_side.on_message(outward)
        server_side.on_message(inward)
        relay.release = lambda: [page_side.send(text) for text in held]

    first.page.route_web_socket("**/socket/*", relay)
    first.page.reload()
    move(first, "4")
    first.sees("Sending your move failed", "#notice")
    first.page.reload()
    first.sees("Not sent", "#near-seat")
    mode[0] = "lose the answer"
    first.press("↻ Send again")
    expect(second.page.locator("#moves .move")).to_have_count(1)
    first.sees("Not sent", "#near-seat")
    mode[0] = "pass"
    first.page.keyboard.press("r")
    first.sees("Sending…", "#near-seat")
    relay.release()
    first.sees("Move sent", "#near-seat")
    move(second, "4")
    expect(first.page.locator("#moves .move")).to_have_count(2)
    assert sent == [(0, "4")] * 4


RECORD_NOTIFICATIONS = """
window.notified = [];
window.Notification = class {
  static permission = "granted";
  constructor(title) { this.title = title; notified.push(this); }
  close() {}
};
"""


@pytest.mark.service_worker
def test_notifications_unless_the_game_is_on_screen_or_the_player_muted(site, person):
    me, other = person(None), person(None)
    me.page.context.add_init_script(RECORD_NOTIFICATIONS)
    name, their_name = join(me, site), join(other, site)
    me.page.goto(f"{site.url}/rules/")
    address = challenge(other, site, name, "ttt.1")
    me.sees(f"{their_name} challenged you to Tic-Tac-Toe", "#news")
    me.hit(me.page.locator("#news a"))
    me.press("Accept")

    def silent_after(played, waiting):
        move(other, played)
        badge(me, waiting)
        me.page.wait_for_timeout(1200)
        assert (me.page.evaluate("notified"), me.page.is_hidden("#news")) == ([], True)

    me.at_board()
    silent_after("5", 1)
    move(me, "1")
    me.sees("Move sent", "#near-seat")
    me.page.keyboard.press("c")
    me.press("Mute")
    expect(me.control("Unmute")).to_be_visible()
    silent_after("2", 1)
    me.page.reload()
    me.press("Games · a game waits on you")
    move(me, "8")
    me.sees("Move sent", "#near-seat")
    me.press("Challenges and notifications")
    me.audit(scrolls=True)
    me.hit(me.page.get_by_role("button", name="Unmute"))
    me.sees("Nobody. Mute a player")
    move(other, "3")
    me.sees(f"{their_name} moved in Tic-Tac-Toe", "#news")
    assert me.page.evaluate("notified.map((each) => each.title)") == [
        f"{their_name} moved in Tic-Tac-Toe"
    ]
    me.page.evaluate("notified[0].onclick()")
    expect(me.page).to_have_url(address)


def test_a_rematch_by_challenge_shows_on_the_open_result_card_while_it_waits(site, person):
    asker, asked = begin(person(None), person(None, PHONE), site, "ttt.1")
    take_turns([asker, asked], WON_GAMES["ttt.1"])
    status, request = asked.page.locator("#rematch-status"), f"{asker.name} wants a rematch"
    finished = asker.page.url
    asker.press("Rematch")
    expect(status).to_have_text(request)
    asker.press("Withdraw")
    expect(status).to_be_empty()
    asker.sees("This challenge was withdrawn")

    asker.page.goto(finished)
    asker.press("Rematch")
    expect(status).to_have_text(request)
    asked.page.reload()
    expect(status).to_have_text(request)
    asked.press("Rematch", "#result")
    assert asker.at_board().to_move == asked.at_board().to_move == 1


def test_an_open_result_follows_a_block_and_a_deleted_account(site, person):
    stays, goes = begin(person(None), person(None), site, "ttt.1")
    name = goes.name
    take_turns([stays, goes], WON_GAMES["ttt.1"])
    stays.sees("You won!", "#result")
    goes.page.keyboard.press("Escape")
    goes.page.keyboard.press("c")
    goes.press("Block")
    expect(goes.control("Unblock")).to_be_visible()
    stays.press("Rematch", "#result")
    stays.sees("This series is over.", "#result")
    expect(stays.control("Rematch", "#result")).to_be_hidden()

    goes.page.goto(f"{site.url}/account/delete/")
    goes.page.fill("[type=password]", PASSWORD)
    goes.hit(goes.page.locator("main form button"))
    stays.sees("Anonymous", "#far-seat")
    stays.sees("Anonymous", "#rows")
    expect(stays.page.locator(f"[aria-label*='{name}']")).to_have_count(0)
    assert name not in stays.page.inner_text(".tab") + stays.page.title()
