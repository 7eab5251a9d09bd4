"""The ladder, rated games and the lobby, as someone alone in the evening meets them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.tabs import PHONE, play_moves
from tests.clients import SHORT_GAME
from tests.members import PASSWORD

pytestmark = pytest.mark.journey


def sign_up(tab, url, name):
    tab.page.goto(f"{url}/sign-up/")
    for field, text in (("name", name), ("password", PASSWORD), ("again", PASSWORD)):
        tab.page.locator(f"main [name={field}]").fill(text)
    tab.page.keyboard.press("Enter")
    expect(tab.page.locator("#find-opponent")).to_be_visible()
    return tab


def test_a_bot_passes_the_wait_for_a_rated_game(new_site, person):
    url = new_site().url
    ayla, deniz = sign_up(person(None), url, "Ayla"), person(None, PHONE, "tr", touch=True)
    sign_up(deniz, url, "Deniz").press("Bütün botlar")
    deniz.sees("Bot merdiveni")
    assert deniz.text_faults() == []
    deniz.press("Oyna", ".site-nav")
    deniz.press("Rakip bul")
    deniz.sees("Rakip aranıyor")
    ayla.sees("Deniz is waiting")
    ayla.audit(scrolls=True)

    deniz.page.goto(f"{url}/bots/")
    deniz.sees("Rakip aranıyor · 5+3", "#searching")
    deniz.audit(scrolls=True)
    deniz.hit(deniz.page.get_by_role("form", name="XOX").get_by_role("button", name="Zor"))
    deniz.sees("Sıra sende", "#near-seat")
    deniz.hit(deniz.page.locator("#board [aria-disabled=false]").first)

    ayla.hit(ayla.page.get_by_role("button", name="Join at 5+3"))
    ayla.sees("Waiting for Deniz to say yes", "#found")
    deniz.sees("Ayla geldi", "#found")
    assert deniz.layout_faults() == []
    deniz.press("Hemen oyna")
    deniz.sees("Ayla 1500?", "#far-seat")
    seats = sorted((ayla.at_board(), deniz.at_board()), key=lambda tab: tab.seat)
    winner = seats[ayla.to_move]
    play_moves(seats, ayla.to_move, SHORT_GAME)
    winner.sees("1741? (+241)", "#result .winner")
    deniz.audit()

    winner.page.goto(f"{url}/history/")
    winner.sees("1741?", "#ratings")
    winner.audit(scrolls=True)
    ayla.page.goto(f"{url}/leaderboard/")
    ayla.sees(re.compile(r"Yours: 1\d{3}\?"))
    ayla.audit(scrolls=True)
    ayla.press("Hide ratings from me")
    expect(ayla.page.locator("main")).not_to_contain_text("Yours")
