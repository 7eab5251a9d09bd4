"""The site on browsers and systems as people have set them."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.leisure import begin, square
from tests.browser.tabs import DESKTOP, PHONE, seat_friends
from tests.servers import eventually

pytestmark = pytest.mark.journey

# Below the middle, which is where a pawn's body is.
BRIGHTNESS = """async (png) => {
  const picture = await createImageBitmap(new Blob([new Uint8Array(png)]));
  const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
  canvas.drawImage(picture, 0, 0);
  return canvas.getImageData(picture.width / 2, picture.height * 0.75, 1, 1).data[1];
}"""
COUNT_NOTES = """
window.notes = 0;
window.OscillatorNode = class extends OscillatorNode {
  start(when) { notes += 1; super.start(when); }
};
"""


def test_forced_dark_mode_leaves_the_chess_pieces_apart(site, person):
    white, _ = begin(person(None), person(None), site, "chess.1")
    debugger = white.page.context.new_cdp_session(white.page)
    debugger.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    # That made the system's theme dark too.
    white.page.emulate_media(color_scheme="dark")
    white.page.emulate_media(color_scheme="light")
    ground = white.page.evaluate(BRIGHTNESS, list(white.page.locator("#moves").screenshot()))
    assert ground < 70
    light, dark = (
        white.page.evaluate(BRIGHTNESS, list(square(white, name).screenshot()))
        for name in ("a2", "a7")
    )
    assert light > 200
    assert dark < 70


def test_large_fonts_overlap_nothing_and_scroll_nothing_sideways(site, person):
    tab = person(site.url, language="tr")
    debugger = tab.page.context.new_cdp_session(tab.page)

    def check():
        for font_px, size in ((24, DESKTOP), (32, DESKTOP), (24, PHONE), (32, PHONE)):
            debugger.send("Page.setFontSizes", {"fontSizes": {"standard": font_px}})
            tab.resize(size)
            assert tab.text_faults() == [], (tab.page.url, font_px, size)

    check()
    expect(tab.page.locator("body")).to_have_css("font-size", "32px")
    seat_friends(tab, person(None), "none")
    check()
    paths = ("/games/", "/games/new/?with=link", "/history/", "/learn/#board")
    for path in (*paths, "/bots/", "/analysis/", "/local/", "/puzzles/"):
        tab.page.goto(site.url + path)
        check()


def test_one_of_several_tabs_chimes_on_plain_http(site, person):
    url = site.url.replace("127.0.0.1", "classroom.test")
    host, friend = person(url), person(None)
    host.page.context.add_init_script(COUNT_NOTES)
    host.press("Play a friend")
    link = host.page.input_value("#link")
    tabs = [host.another(f"{url}/rules/") for _ in range(2)]
    host.page.close()
    for tab in tabs:
        tab.hit(tab.page.locator("h1"))  # a browser allows sound only after a press
    friend.page.goto(link)
    friend.press("Join the game")
    for tab in tabs:
        tab.hears("Your game has started")

    def notes():
        return sorted(tab.page.evaluate("notes") for tab in tabs)

    eventually(lambda: any(notes()))
    friend.page.wait_for_timeout(1200)
    assert notes() == [0, 2]


@pytest.mark.parametrize("touch", [True, False])
def test_double_tap_presses_nothing_under_what_it_closed(site, person, touch):
    """The panel's close button lies over "More"."""
    tab = person(site.url, PHONE, touch=touch)
    tab.press("Play the bot")
    tab.at_board().press("How to play")
    box = tab.page.locator("#close-rules").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    if touch:
        debugger = tab.page.context.new_cdp_session(tab.page)
        began_s = time.time()
        # With its own times, so that a slow machine makes it no slower a double tap.
        for step, kind in enumerate(["touchStart", "touchEnd"] * 2):
            points = [{"x": x, "y": y}] if kind == "touchStart" else []
            event = {"type": kind, "touchPoints": points, "timestamp": began_s + step * 0.06}
            debugger.send("Input.dispatchTouchEvent", event)
    else:
        tab.page.mouse.dblclick(x, y)
    expect(tab.page.locator("#rules-panel")).to_be_hidden()
    tab.page.wait_for_timeout(600)
    expect(tab.page.locator("#more")).to_be_hidden()
    (tab.page.touchscreen.tap if touch else tab.page.mouse.click)(x, y)
    expect(tab.page.locator("#more")).to_be_visible()


def test_redrawing_keeps_a_translation_and_lists_the_latest_ending_first(site, person):
    tab = person(f"{site.url}/watch/")
    listed = tab.run(
        "game/listing.js",
        """({ drawListing }) => {
          const list = document.createElement("ul");
          const game = (id, name = "Ali") => ({
            id, starter: 0, moves: [], score: [0, 0], time_control: null,
            players: [{ kind: "member", name }, { kind: "deleted" }],
            outcome: id.startsWith("over") ? { ending: "resigned", winner: 1 } : null,
          });
          drawListing(list, [game("live1"), game("over1")]);
          drawListing(list, [game("live2"), game("live1", "Can"), game("over2"), game("over1")]);
          return [...list.children].map(
            (item) => `${item.dataset.game} ${item.querySelector(".side.seat-0").textContent}`,
          );
        }""",
    )
    assert listed == ["live1 Can0", "live2 Ali0", "over2 Ali0", "over1 Ali0"]
    texts = tab.run(
        "site/dom.js",
        """({ setText }) => {
          const line = document.createElement("p");
          setText(line, "Your turn");
          line.textContent = "Du bist dran";
          return ["Your turn", "Sent"].map((text) => (setText(line, text), line.textContent));
        }""",
    )
    assert texts == ["Du bist dran", "Sent"]
