"""The Games tab, handled the way a person would."""

import re
import uuid

from playwright.sync_api import expect

from games.titles import TITLES
from tests.members import sign_up_fields


def join(tab, site):
    """Signs up, and returns the new name."""
    name = f"Oyuncu {uuid.uuid4().int % 10**8}"
    tab.page.goto(f"{site.url}/sign-up/?next=/games/")
    for field, value in sign_up_fields(name).items():
        tab.page.fill(f"[name={field}]", value)
    tab.hit(tab.page.locator("main form .primary"))
    expect(tab.page.locator("#my-games")).to_be_visible()
    return name


def challenge(tab, site, name, rules, clock="No clock", sets=None):
    """Returns the challenge's address in the tab."""
    tab.page.goto(f"{site.url}/games/")
    tab.press("New game")
    tab.page.get_by_label("Search by name").fill(name.upper())
    tab.press("Search")
    tab.hit(tab.page.get_by_role("link", name=name))
    for choice in filter(None, (str(TITLES[rules]), clock, sets)):
        tab.page.get_by_role("radio", name=choice, exact=True).check()
    tab.press("Challenge")
    tab.sees(f"Waiting for {name} to answer")
    return tab.page.url


def begin(sender, recipient, site, rules, clock="No clock"):
    """Two new members start a game. Returns their tabs, the first to move first."""
    join(sender, site)
    recipient.page.goto(challenge(sender, site, join(recipient, site), rules, clock))
    recipient.press("Accept")
    tabs = [sender.at_board(), recipient.at_board()]
    return tabs if sender.to_move == 0 else tabs[::-1]


def square(tab, name):
    return tab.page.locator(f"#board [data-square={name}]")


def move(tab, played):
    """Waits for the turn, as Playwright waits for any disabled control."""
    if len(played) > 1:
        tab.hit(square(tab, played[:2]))
        tab.hit(square(tab, played[2:4]))
    else:
        controls = tab.page.locator("#board :is(.pit[data-side=near], .cell, .shaft)")
        tab.hit(controls.nth(int(played) - 1))


def take_turns(tabs, moves):
    for ply, played in enumerate(moves):
        move(tabs[ply % 2], played)


def rows(tab):
    return tab.page.locator("#rows .row")


def badge(tab, count):
    shown = expect(tab.page.locator("#badge"))
    shown.to_have_text(re.compile(f" {count}$"))
    shown.to_be_visible(visible=count > 0)
