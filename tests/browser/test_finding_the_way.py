import re

import pytest
from playwright.sync_api import expect

from tests.browser.tabs import PHONE

pytestmark = pytest.mark.journey


def test_newcomer_on_a_phone_finds_everything_and_is_led_back_to_it(site, person):
    tab = person(site.url, PHONE, touch=True)
    bar = tab.page.get_by_role("navigation", name="Site", exact=True)

    def ways_clear_the_bar():
        for name in ("Find an opponent", "Play a friend", "Play the bot"):
            box = tab.control(name).bounding_box()
            assert 0 < box["y"] < box["y"] + box["height"] <= bar.bounding_box()["y"], name

    ways_clear_the_bar()
    tab.press("Learn", ".site-nav")
    tab.press("Start")
    expect(tab.control("Watch")).to_be_hidden()
    tab.play(4)
    expect(tab.control("Next lesson")).to_be_visible()
    tab.press("More")
    tab.audit()
    tab.page.get_by_role("switch", name="Sound").tap()
    tab.press("New game", "#more")

    tab.choose("bot", "Hard")
    expect(tab.page.locator("#play-bot img").last).to_have_attribute("src", re.compile("hard"))
    tab.press("Play the bot")
    tab.sees("Bot · Hard", "#far-seat")
    assert tab.page.evaluate("JSON.parse(self['game-data'].text).state.clock") is None
    tab.sees("Your turn", "#near-seat")
    game = tab.page.url
    tab.press("Settings")
    expect(tab.page.get_by_role("switch", name="Sound")).not_to_be_checked()

    tab.page.goto(site.url)
    expect(tab.page.locator("#company")).to_have_text(re.compile(r"^\d+ .* playing now"))
    expect(tab.page.locator("#next-lesson")).to_have_attribute("href", re.compile("#sowing$"))
    ways_clear_the_bar()
    tab.audit(scrolls=True)
    tab.hit(tab.page.get_by_role("link", name="Your move Bot · Hard"))
    expect(tab.page).to_have_url(game)


def test_first_move_takes_two_presses_and_meets_no_class_or_rating(site, person):
    tab = person(site.url, PHONE, touch=True)
    met = tab.page.locator("header.masthead, main").all_inner_texts()
    tab.press("Play the bot")
    tab.sees("Your turn", "#near-seat")
    tab.play(1)
    expect(tab.page.locator("#moves .move.seat-0")).to_have_count(1)
    seen = " ".join([*met, tab.page.locator("body").inner_text()])
    assert "Sow, capture, win." in seen
    assert re.findall(r"(?i)\b(?:class|pupil|teacher|rated|rating)", seen) == []
