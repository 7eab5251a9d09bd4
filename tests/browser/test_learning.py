import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.tabs import PHONE, play_moves, seat_friends

pytestmark = pytest.mark.journey

# A right pit for each step of each lesson.
SOLUTIONS = ["4", "336", "45", "64", "2", "6561"]


def solve_all(tab, play, onward):
    """Leaves the learner at the last praise, with the practice game on offer."""
    for number, pits in enumerate(SOLUTIONS, start=1):
        expect(tab.page.locator("#lesson-number")).to_contain_text(str(number))
        for step, pit in enumerate(pits, start=1):
            expect(tab.pit(pit)).to_be_enabled()
            play(pit)
            expect(tab.page.locator("#coach")).to_have_attribute("data-tone", "right")
            if (number, step) != (6, 4):
                onward()


def solve_all_by_pressing(tab):
    solve_all(tab, tab.play, lambda: tab.hit(tab.page.locator("#coach .button:visible")))


def ticks(tab):
    return tab.page.locator(".lessons .tick:visible")


def hints(tab):
    return tab.page.locator("#board .tag:not(:empty)")


def test_newcomer_learns_in_english_by_keyboard_alone(site, person):
    tab = person(site.url)
    keys = tab.page.keyboard

    def tab_to(name):
        for _ in range(30):
            keys.press("Tab")
            if tab.control(name).evaluate("control => control === document.activeElement"):
                return keys.press("Enter")
        pytest.fail(f"Tab never reached {name}")

    tab.sees("New to Mangala? Learn it in 3 minutes")
    tab_to("Start")
    expect(tab.pit(1)).to_be_enabled()
    keys.press("ArrowRight")
    keys.press("Enter")
    tab.hears("This move ended in your pit 4, so the turn passed.")
    keys.press("Enter")
    tab.sees("Try a pit closer to your store.", "#coach")
    expect(tab.control("Your pit 1, 4 stones")).to_be_enabled()

    solve_all(tab, keys.press, lambda: keys.press("Enter"))
    expect(tab.control("Play a practice game")).to_be_focused()
    keys.press("Enter")
    tab.sees("Bot · Easy", "#far-seat")
    tab.sees("15:00", "#near-seat")
    expect(tab.control("Hints")).to_have_attribute("aria-pressed", "true")
    expect(hints(tab).first).to_have_text(re.compile("Extra turn|Captures"))
    keys.press("1")
    expect(tab.page.locator("#notice")).to_have_text(re.compile(r"You (sowed|landed|captured)"))
    expect(tab.page.locator("#notice")).to_contain_text("The bot")

    tab_to("Hints")
    expect(hints(tab)).to_have_count(0)
    tab.page.reload()
    expect(tab.control("Hints")).to_have_attribute("aria-pressed", "false")


def test_newcomer_learns_in_turkish_by_touch_on_a_phone(site, person):
    tab = person(site.url, PHONE, "tr", touch=True, motion=True)
    assert tab.page.locator("#play-bot").bounding_box()["y"] < PHONE[1] - 60
    tab.press("Başla")

    def onward():
        assert tab.layout_faults() == []
        tab.hit(tab.page.locator("#coach .button:visible"))

    solve_all(tab, tab.play, onward)
    tab.audit()
    tab.press("Alıştırmaya başla")
    tab.sees("Kolay Bot", "#far-seat")
    expect(hints(tab).first).to_have_text(re.compile("Ek hamle|taş alır"))
    tab.audit()
    tab.page.goto(f"{site.url}/learn/")
    expect(ticks(tab)).to_have_count(6)
    tab.audit(scrolls=True)


def test_lessons_in_any_order_with_a_scripted_move_and_a_wrong_one_set_back(site, person):
    tab = person(f"{site.url}/rules/", language="tr")
    tab.audit(scrolls=True)
    tab.press("Dene : Çift yaparak taş alma")
    tab.sees("Son taşın rakibinin bir kuyusuna düşerse")
    tab.play(5)
    tab.sees("Orada 3 taş oldu: tek sayı, taş alamadın.", "#coach")
    tab.audit()
    expect(tab.control("5. kuyun, 4 taş")).to_be_enabled()
    tab.sees("tek sayı", "#coach")
    tab.play(6)
    expect(tab.control("Devam et")).to_be_visible()
    # Time stands still, or a slow machine would look only after the opponent has moved.
    tab.page.clock.pause_at(datetime.now(UTC) + timedelta(minutes=1))
    tab.press("Devam et")
    tab.sees("İzle!", "#coach")
    expect(tab.pit(1)).to_be_disabled()
    tab.page.clock.resume()
    tab.hears("Rakip 6. kuyuyu oynadı. Rakip kuyuyu çift yaptı ve 4 taş aldı.")
    tab.play(6)
    tab.sees("Başardın!", "#coach")
    tab.press("Bütün dersler")
    expect(ticks(tab)).to_have_count(1)
    tab.press("English")
    tab.press("4 Capturing an even pit Completed")
    expect(tab.pit(6)).to_be_enabled()


def test_rules_panel_keeps_the_game_going_and_its_clocks_in_sight(site, person):
    seats = seat_friends(person(site.url, PHONE), person(site.url, PHONE))
    starter = seats[0].to_move
    reader, opponent = seats[starter], seats[1 - starter]
    game = reader.page.url
    reader.play(1)
    reader.press("How to play")
    reader.sees("takes all the stones left on the other side", "#rules-panel")
    after = reader.page.locator("#rules-panel .after [role=img]").nth(7)
    expect(after).to_have_accessible_name(re.compile("Your store: 27.*Opponent's store: 21"))
    play_moves(seats, starter, "1", after="1")
    reader.sees("Your turn", ".glance")
    clock = reader.page.locator(".glance .to-move .clock")
    expect(clock).to_have_text(re.compile("4:5"))
    reader.page.locator("#rules-panel .topic").last.scroll_into_view_if_needed()
    expect(clock).to_be_in_viewport(ratio=1)
    reader.audit()
    reader.page.keyboard.press("Escape")
    reader.play(2)
    opponent.shows(starter, "112")
    assert reader.page.url == game
    assert [hints(tab).count() for tab in seats] == [0, 0]


def test_not_now_hides_the_banner_for_good_and_nothing_is_forced(site, person):
    tab = person(site.url)
    tab.press("Not now")
    expect(tab.page.locator("#welcome")).to_have_count(0)
    assert "New to Mangala" not in tab.page.reload().text()

    other = person(site.url)
    other.press("Start")
    other.sees("Lesson 1 of 6")
    assert "New to Mangala" not in other.page.go_back().text()


@pytest.mark.parametrize(
    "harm",
    [
        "localStorage.setItem('mangala.1.lessons', '{\"broken')",
        "localStorage.setItem('mangala.1.lessons', '{\"board\": 7}')",
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked') } })",
    ],
)
def test_damaged_or_blocked_storage_loses_only_the_progress_marks(site, person, harm):
    tab = person(None)
    tab.page.add_init_script(harm)
    tab.page.goto(f"{site.url}/learn/#board")
    tab.play(4)
    expect(tab.control("Next lesson")).to_be_visible()
    tab.press("All lessons")
    expect(ticks(tab)).to_have_count(1)
    tab.press("Play a practice game")
    expect(tab.control("Hints")).to_have_attribute("aria-pressed", "true")
    assert "New to Mangala" not in tab.page.goto(site.url).text()


def test_back_closes_the_rules_and_they_stay_in_a_phones_header_during_a_game(site, person):
    tab = person(site.url, PHONE)
    tab.choose("bot", "5+3")
    tab.press("Play the bot")
    game = tab.at_board().page.url
    tab.press("How to play")
    tab.page.go_back()
    expect(tab.page.locator("#rules-panel")).to_be_hidden()
    assert tab.page.url == game
    tab.page.goto(site.url)
    expect(tab.control("Back to your game", "header")).to_be_visible()
    expect(tab.control("How to play", "header")).to_be_visible()
    assert tab.layout_faults(scrolls=True) == []


def test_rules_that_the_result_closes_leave_no_step_for_back(site, person):
    reader, opponent = seat_friends(person(site.url, PHONE), person(site.url))
    reader.press("How to play")
    opponent.press("Resign")
    opponent.press("Resign", "#confirm")
    expect(reader.page.locator("#result[open]")).to_be_visible()
    reader.page.wait_for_function("() => !history.state?.rules")
    expect(reader.page.locator("#result[open]:focus-within")).to_be_visible()


def test_opening_that_the_bot_made_before_the_page_loaded_is_still_shown(site, person):
    tab = person(site.url)
    # The starter is drawn by lot.
    while True:
        tab.choose("bot", "No clock")
        tab.press("Play the bot")
        expect(tab.page.locator("#board .pit[aria-disabled=false]").first).to_be_visible()
        if tab.page.locator("#moves .move").count():
            break
        tab.page.goto(site.url)
    tab.page.reload()
    tab.hears("Bot · Easy")
    tab.hears("Your turn")
