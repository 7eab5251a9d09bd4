"""The strategy lessons, and the hints that look ahead."""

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
    tab.sees("Rakibin 2. kuyunu çift yapıp 8 taş alabilir.", "#coach")
    tab.play(3)
    tab.sees("Şimdi rakibin 8 taş alır. Hatasız oyunda bedeli 4 taş.", "#coach")
    expect(tab.control("2. kuyun, 0 taş")).to_be_visible()
    tab.press("Yeniden dene")
    for pit in (2, 1):
        tab.play(pit)
        tab.press("Devam et")
    tab.play(2)
    tab.sees("Hatasız rakibe karşı başka hamle kazanmaz.", "#coach")
    tab.audit()

    tab.press("Tüm dersler")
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
