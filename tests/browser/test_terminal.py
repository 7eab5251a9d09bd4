import pytest
from playwright.sync_api import expect

from games.rules.mangala import MANGALA
from tests.browser.tabs import PHONE
from tests.browser.test_accounts import fill
from tests.clients import SHORT_GAME
from tests.members import PASSWORD
from tests.terminal.conftest import sit  # noqa: F401
from tests.terminal.people import unique_name

pytestmark = pytest.mark.journey


def signed_up(person, site, **options):
    tab, name = person(f"{site.url}/sign-up/", **options), unique_name()
    fill(tab, name=name, password=PASSWORD, again=PASSWORD)
    expect(tab.control(name, "header")).to_be_visible()
    return tab, name


def test_terminal_plays_a_whole_game_and_a_rematch_against_a_browser(site, person, sit):  # noqa: F811
    owner, my_name = signed_up(person, site, size=PHONE)
    owner.press(my_name, "header")
    owner.press("Tokens for the terminal")
    fill(owner, name="W" * 40, current=PASSWORD)
    token = owner.page.locator("#secret").input_value()
    owner.press("Copy")
    owner.sees("Copied.")
    owner.audit(scrolls=True)
    owner.press("Back")
    owner.sees("Not used yet")
    owner.audit(scrolls=True)

    rival, name = signed_up(person, site)
    rival.page.goto(f"{site.url}/games/")
    terminal = sit(site.url, token).type("n", name, "enter").sees("Which game?").type("enter")
    rival.hit(rival.page.locator("main").get_by_role("link", name="They challenged you"))
    rival.press("Accept")
    starter = rival.at_board().to_move

    position = MANGALA.start(starter)
    for ply, move in enumerate(SHORT_GAME, start=1):
        if position.side == rival.seat:
            rival.play(move)
        else:
            terminal.sees("Your move.", "board").type(move)
        position = MANGALA.play(position, move).position
        rival.shows(starter, SHORT_GAME[:ply])
        for row in (position.board[:7], position.board[:6:-1]):
            terminal.sees(" ".join(map(str, row)), "board")

    i_won = starter != rival.seat
    terminal.sees("You won" if i_won else "You lost", "board")
    rival.sees(f"{my_name} won" if i_won else "You won!", "#result")
    rival.press("Rematch", "#result")
    terminal.sees("They want a rematch", "list").type("o").sees("a Accept").type("a")
    terminal.sees(f"You {i_won:d} – {not i_won:d} {name}", "board")
    assert rival.at_board().to_move == 1 - starter

    owner.hit(owner.page.get_by_role("button", name="Revoke"))
    assert terminal.exit_code() == 1
