from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.leisure import begin, move, square, take_turns
from tests.browser.tabs import PHONE

pytestmark = pytest.mark.journey


def holds(tab, **pieces):
    for name, piece in pieces.items():
        expect(square(tab, name)).to_have_attribute("data-piece", piece)


def type_move(tab, text):
    tab.sees("Your turn", "#near-seat")
    tab.page.keyboard.press("t")
    tab.page.keyboard.type(f"{text}\n")


def test_special_moves_refusals_and_the_record(site, person):
    white, black = begin(person(None, motion=True), person(None, size=PHONE), site, "chess.1")
    for tab, corner in ((white, "a8"), (black, "h1")):
        expect(tab.page.locator(".square").first).to_have_attribute("data-square", corner)
    white.hit(square(white, "g1"))
    expect(white.page.locator(".square.target")).to_have_count(2)
    white.hit(square(white, "g3"))
    white.sees("That knight can't go there", "#notice")
    white.hit(square(white, "a1"))
    white.sees("That piece has nowhere to go", "#notice")
    square(white, "e2").drag_to(square(white, "e4"))

    black.sees("Your turn", "#near-seat")
    for key in ("ArrowUp", "Enter", "ArrowUp", "Enter"):
        black.page.keyboard.press(key)
    holds(white, e7="", e6="p")
    take_turns([white, black], ["e4e5", "d7d5", "e5d6", "g8f6", "d6c7", "f8b4"])
    holds(black, d5="", c7="P")
    white.sees("Your turn", "#near-seat")
    white.page.keyboard.press("t")
    white.page.keyboard.type("0000\n")
    white.sees("That isn't a move", "#typing")
    white.page.keyboard.type("d4\n")
    white.sees("That would put your king in check", "#typing")
    white.audit()
    white.page.fill("#typed", "Nf3")
    white.press("Play", "#typing")
    type_move(black, "O-O")
    holds(white, g8="k", f8="r", h8="")

    move(white, "c7b8")
    white.audit()
    white.press("Cancel", "#promotion")
    white.hit(square(white, "b8"))
    expect(white.control("knight", "#promotion")).to_be_visible()
    white.page.keyboard.press("n")
    holds(black, b8="N")
    move(black, "d8d2")
    white.hears("takes a pawn. Check!")
    expect(square(white, "e1")).to_contain_class("checked")
    white.hit(square(white, "a2"))
    white.sees("Your king would still be in check", "#notice")
    take_turns([white, black], ["c1d2", "h7h6", *["f3g1", "f6e8", "g1f3", "e8f6"] * 2])
    black.press("Claim a draw")
    white.sees("The same position has occurred three times", "#result")
    for tab, corner in ((white, "a8"), (black, "h1")):
        expect(tab.page.locator("#result .square").first).to_have_attribute("data-square", corner)
    with black.page.expect_download() as download:
        black.press("PGN")
    text = " ".join(Path(download.value.path()).read_text().split())
    assert "3. exd6 Nf6 4. dxc7 Bb4 5. Nf3 O-O 6. cxb8=N Qxd2+" in text
    assert text.endswith("1/2-1/2")


def test_a_board_that_missed_moves_catches_up(site, person):
    white, black = begin(person(None), person(None), site, "chess.1")
    spectator = person(white.page.url).at_board()
    spectator.page.context.set_offline(True)
    spectator.page.evaluate("dispatchEvent(new Event('pagehide'))")
    take_turns([white, black], ["e2e4", "e7e5", "g1f3"])
    holds(black, f3="N")
    holds(spectator, e4="")
    spectator.page.context.set_offline(False)
    spectator.page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    holds(spectator, e4="P", e5="p", f3="N")
    expect(spectator.page.locator("#moves .move")).to_have_count(3)
