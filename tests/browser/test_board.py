import re

import pytest
from playwright.sync_api import expect

from tests.browser.tabs import PHONE, seat_friends

pytestmark = pytest.mark.journey

STONES = """() => [...document.querySelectorAll("#board .hole")].map(hole =>
  [...hole.querySelectorAll(".stone")].map(stone => stone.className + stone.style.cssText))"""


@pytest.fixture
def seated(site, person):
    """The tabs of the player who moves first, and of the other."""

    def start(**options):
        seats = seat_friends(person(site.url, **options), person(site.url, **options), "none")
        starter = seats[0].to_move
        return seats[starter], seats[1 - starter]

    return start


def previewed(tab):
    holes = tab.page.locator("#board .hole[data-falling]")
    return holes.evaluate_all("holes => holes.map(hole => hole.ariaLabel.split(',')[0])")


def test_keyboard_alone_plays_and_every_move_is_announced(seated):
    first, second = seated()
    expect(first.page).to_have_title(re.compile("● Your turn"))
    expect(second.control("Your pit 3, 4 stones")).to_have_attribute("aria-disabled", "true")
    second.page.keyboard.press("3")
    second.sees("It isn't your turn yet.")

    for key in ("ArrowRight",) * 4:
        first.page.keyboard.press(key)
    expect(first.control("Your pit 4, 4 stones")).to_be_focused()
    assert previewed(first) == ["Your pit 4", "Your pit 5", "Your pit 6", "Your store"]
    first.page.keyboard.press("ArrowUp")
    expect(first.control("Opponent's pit 3, 4 stones")).to_be_focused()
    first.page.keyboard.press("ArrowDown")
    first.page.keyboard.press("Enter")
    first.hears("You played pit 4. Your last stone landed in your store: you play again.")
    expect(first.pit(6)).to_be_enabled()
    first.page.keyboard.press("6")
    second.hears(f"{first.name} sowed 5 stones from pit 6. Your turn")
    second.shows(first.seat, "46")
    expect(second.page.locator("#board [data-last=played]")).to_have_count(2)


def test_stones_keep_their_colour_and_place_through_animation_and_reload(seated):
    first, second = seated(motion=True)
    before = first.page.evaluate(STONES)
    first.play(1)
    expect(second.pit(1)).to_be_enabled()
    second.play(1)
    expect(first.pit(1)).to_be_enabled()
    after = first.page.evaluate(STONES)
    assert (after[1][:4], after[5]) == (before[1], before[5])
    first.page.reload()
    first.shows(first.seat, "11")
    assert first.page.evaluate(STONES) == after


def test_tap_during_an_animation_skips_it_and_plays_nothing(seated):
    first, _ = seated(motion=True)
    in_hand = first.page.evaluate(
        """() => {
          const pits = document.querySelectorAll("#board .pit");
          const inHand = () => document.querySelectorAll("#board .hand .stone").length;
          pits[3].click();
          const lifted = inHand();
          pits[0].dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
          return [lifted, inHand()];
        }"""
    )
    assert in_hand == [4, 0]
    expect(first.pit(1)).to_be_enabled()
    first.pit(1).dispatch_event("click", {"detail": 1})
    first.page.reload()
    first.shows(first.seat, "4")


def test_holding_a_pit_previews_without_playing_and_can_be_turned_off(seated):
    first, _ = seated(size=PHONE, touch=True)
    box = first.pit(5).bounding_box()
    touch = first.page.context.new_cdp_session(first.page)
    finger = [{"x": box["x"] + 20, "y": box["y"] + 20}]
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": finger})
    first.sees("Tap the pit to play it.")
    assert previewed(first) == ["Your pit 5", "Your pit 6", "Your store", "Opponent's pit 1"]
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    first.press("Settings")
    first.audit()
    first.page.get_by_role("switch", name="Show where the stones will fall").uncheck()
    first.press("Done")
    first.page.reload()
    first.pit(5).hover()
    assert previewed(first) == []
    first.shows(first.seat, "")


def test_double_tap_does_not_spend_an_extra_turn(seated):
    first, _ = seated()
    first.pit(4).dblclick()
    first.sees("You play again!")
    first.page.reload()
    first.shows(first.seat, "4")


def test_looking_at_earlier_moves_does_not_hide_whose_turn_it_is(seated):
    first, second = seated()
    first.play(1)
    expect(second.pit(1)).to_be_enabled()
    second.press("Previous move")
    second.shows(first.seat, "")
    second.sees("Your turn", "#near-seat")
