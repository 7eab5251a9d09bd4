import struct

import pytest
from playwright.sync_api import expect

from tests.browser.tabs import PHONE
from tests.browser.test_review import SLOWLY, shows
from tests.clients import Visitor, play
from tests.servers import Site

pytestmark = pytest.mark.journey


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Other tests leave games in progress, whose positions would be guarded."""
    own = Site(tmp_path_factory.mktemp("site"))
    yield own
    own.close()


def tags(tab):
    return tab.page.locator("#board .tag:not(:empty)")


def test_a_wooden_game_is_entered_varied_shared_kept_and_reviewed(site, person):
    tab = person(f"{site.url}/analysis/")
    page = tab.page
    expect(tags(tab)).to_have_text(["−8", "−8", "−8", "−2", "0", "−2"], **SLOWLY)
    tab.press("Enter moves")
    box = page.get_by_label("Type or paste a game")
    box.fill("1. 2 1  2. 3 4  3. 1 9 6 4 3 6 3")
    tab.press("Put on the board", "#entry")
    tab.sees("“9” is no pit", "#entry")
    shows(tab, "21341", as_starter=True)
    page.keyboard.type("6")
    tab.press("Put on the board", "#entry")
    tab.sees("Blue wins by", "#standing")

    page.keyboard.press("Home")
    page.keyboard.press("5")
    expect(page.locator("#variations button")).to_have_count(2)
    tab.sees("Exact: best play ends in a draw.", "#standing")
    tab.audit(scrolls=True)
    tab.press("Enter moves")
    box.fill("66")
    tab.press("Put on the board", "#entry")
    expect(page.locator("#variations button")).to_have_count(1)
    page.go_back()
    expect(page.locator("#variations button")).to_have_count(2)
    tab.sees("Exact: best play ends in a draw.", "#standing")
    tab.press("Share")
    expect(page.locator("#picture[href]")).to_be_visible()
    with page.expect_download() as download:
        tab.press("Download a picture")
    assert struct.unpack(">4s8xII", download.value.path().read_bytes()[4:24])[1:] == (1584, 946)
    friend = person(page.locator("#link").input_value())
    shows(friend, "5", as_starter=True)
    expect(friend.page.locator("#variations button")).to_have_count(2)

    tab.press("Close", "#share")
    tab.press("Name and keep")
    page.get_by_label("The game's name").fill("Dede & <ben>")
    tab.press("Keep")
    tab.press("Review: Dede & <ben>")
    expect(page.locator("#graph .line.exact")).to_have_count(1, **SLOWLY)
    expect(page).to_have_title("Review: Dede & <ben> · Mangala")


def test_a_position_is_set_up_and_played_out_against_a_bot(site, person):
    tab = person(f"{site.url}/analysis/")
    page = tab.page
    tab.resize(PHONE)
    tab.press("Set up")
    tab.press("Empty all")
    counts = {"Blue: pit 3": 1, "Blue: store": 22, "Red: pit 5": 1, "Red: store": 23}
    for label, stones in counts.items():
        page.get_by_role("textbox", name=label).fill(str(stones))
    tab.press("Put on the board", "#set-up")
    tab.sees("A position has 48 stones, counting both stores. Add 1 stone.", "#set-up")
    tab.audit(scrolls=True)
    page.get_by_role("textbox", name="Red: pit 6").press("ArrowUp")
    page.locator("#set-up").get_by_role("radio", name="Red").check()
    tab.press("Put on the board", "#set-up")
    expect(page.locator("#standing")).to_have_text(
        "Exact: with best play Red wins by 4 stones.", **SLOWLY
    )

    tab.press("Play from here")
    tab.press("Start the game")
    tab.at_board()
    for pit in "656":
        tab.play(pit)
    tab.sees("26", "#result")
    tab.press("Close", "#result")
    tab.audit()
    tab.press("Analyse")
    expect(page.locator("#line button")).to_have_count(4)
    tab.sees("Blue wins by 4 stones.", "#standing")


def test_a_bot_says_why_it_waits_at_a_position_that_two_people_are_playing(site, person):
    tab = person(f"{site.url}/analysis/?position=4-0-0-0-0-2-19-1-3-0-0-0-2-17-s")
    tab.press("Play from here")
    tab.press("Start the game")
    tab.at_board()
    host, friend = Visitor(site.url), Visitor(site.url)
    fields = {"position": "1-1-1-1-0-2-19-1-3-0-0-0-2-17-n", "side": "1", "opponent": "friend"}
    game = host.start("/analysis/play/", **fields)
    friend.post(f"/game/{game}/join/")
    tab.play(1)
    tab.sees("The bot waits while two people are playing this very position.")
    play([host.connect(watch=game)], "2")
    expect(tab.page.locator("main")).not_to_contain_text("The bot waits")
