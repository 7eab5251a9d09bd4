"""The strategy lessons, and the hints that look ahead."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.tabs import PHONE

pytestmark = pytest.mark.journey


def test_a_strategy_lesson_refutes_a_wrong_move_offline_and_counts_on_the_path(site, person):
    tab = person(f"{site.url}/learn/", PHONE, "tr", touch=True)
    tab.page.context.set_offline(True)
    tab.press("Strateji 0/9")
    expect(tab.page.locator("#strategy h2")).to_be_focused()
    tab.press("4 Tek sayılı kuyuları korumak")
    tab.sees("Rakibin, senin 2. kuyunu çift yapıp 8 taş alabilir.", "#coach")
    tab.play(3)
    tab.sees("Şimdi rakibin 8 taş alır. Sonrası hatasız oynanırsa zararın 4 taş.", "#coach")
    expect(tab.control("2. kuyun, 0 taş")).to_be_visible()
    tab.press("Yeniden dene")
    for pit in (2, 1):
        tab.play(pit)
        tab.press("Devam et")
    tab.play(2)
    tab.sees("Hatasız rakibe karşı başka hamle kazanmaz.", "#coach")
    tab.audit()

    tab.press("Bütün dersler")
    expect(tab.page.locator("#strategy .tally")).to_be_in_viewport()
    expect(tab.page.locator(".trail small").first).to_have_text("0/6")
    expect(tab.control("Strateji 1/9")).to_have_attribute("data-state", "next")
    tab.press("Devam et")
    tab.sees("Strateji 1 / 9")


def test_the_last_strategy_lesson_leads_on_along_the_path(site, person):
    tab = person(f"{site.url}/learn/#opening")
    for pit in "5545":
        expect(tab.pit(pit)).to_be_enabled()
        tab.page.keyboard.press(pit)
        expect(tab.control("Continue", "#coach")).to_be_focused()
        tab.page.keyboard.press("Enter")
    expect(tab.page.locator("#strategy + .stage h2")).to_be_focused()


def test_warnings_name_a_capture_and_let_the_move_be_played_on_a_second_press(site, person):
    tab = person(f"{site.url}/learn/", PHONE)
    tab.press("Play a practice game")
    playable = tab.page.locator("#board .pit[aria-disabled=false]")
    risky = tab.page.locator("#board .pit:has(.risky)")
    expect(playable.first).to_be_visible()
    expect(risky).to_have_count(0)
    tab.press("Warnings")
    # Whatever the bot opens with, one of the first moves leaves an odd pit in its reach.
    while not risky.count():
        playable.first.click()
        expect(playable.first).to_be_visible()
    stones = re.search(r"Gives (\d+)", risky.first.inner_text())[1]
    moves = tab.page.locator("#moves .move")
    before = moves.count()
    risky.first.click()
    tab.sees(re.compile(f"The bot could .* {stones}\\..* Press again to play it."), "#notice")
    tab.audit()
    assert moves.count() == before
    risky.first.click()
    expect(moves.nth(before)).to_be_attached()

    tab.page.reload()
    expect(tab.control("Warnings")).to_have_attribute("aria-pressed", "true")
    tab.press("Hints")
    expect(tab.control("Warnings")).to_have_attribute("aria-pressed", "false")
    expect(tab.page.locator("#board .threat, #board .tag:not(:empty)")).to_have_count(0)
