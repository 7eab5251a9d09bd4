"""A browser tab, handled the way a person would."""

import os
import shutil
import time
from importlib.resources import files
from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.rules.mangala import MANGALA
from games.rules.protocol import replay
from mangala_site.assets.scripts import SHARED, entries, number_of

PHONE, SIDEWAYS, DESKTOP = (360, 640), (640, 360), (1280, 800)
# Sooner, the site takes a tap on a control that has moved under the finger for half a double tap.
BETWEEN_TAPS_S = 0.41
AXE = (files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8")

LAYOUT_FAULTS = (Path(__file__).parent / "layout_faults.js").read_text()
TEXT_FAULTS = (Path(__file__).parent / "text_faults.js").read_text()
BROKEN_WORDS = (Path(__file__).parent / "broken_words.js").read_text()


def launch_options(whole=False):
    """The headless shell is the same engine without the browser around it, and much lighter."""
    names = [
        os.environ.get("MANGALA_TEST_CHROMIUM", ""),
        *([] if whole else ["chromium-headless-shell"]),
        *("chromium", "chromium-browser", "google-chrome"),
    ]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("needs Chromium: put it on PATH or set MANGALA_TEST_CHROMIUM")
    # Every name but the tests' own fails at once, so the browser reaches only loopback.
    hosts = "MAP classroom.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    arguments = ["--disable-quic", "--no-proxy-server", f"--host-resolver-rules={hosts}"]
    # Pages live for seconds here, so optimising their scripts costs more than it saves.
    arguments += ["--disable-gpu", "--disable-audio-output", "--js-flags=--no-opt --no-maglev"]
    return {"executable_path": path, "args": arguments}


class Tab:
    def __init__(self, context, url, touch=False):
        self.page, self.touch = context.new_page(), touch
        self._tapped_s, self._tapped_pit = 0, False
        if url:
            self.page.goto(url)

    def another(self, url=None):
        """A second tab of the same person."""
        return Tab(self.page.context, url or self.page.url, self.touch)

    def hit(self, target, *, pit=False):
        """Taps come no faster than a person's. Pits never move, so those need no pause."""
        if not self.touch:
            target.click()
            return
        if not (pit and self._tapped_pit):
            time.sleep(max(0, self._tapped_s + BETWEEN_TAPS_S - time.monotonic()))
        target.tap()
        self._tapped_s, self._tapped_pit = time.monotonic(), pit

    def control(self, name, within="body"):
        scope = self.page.locator(within)
        button = scope.get_by_role("button", name=name, exact=True)
        return button.or_(scope.get_by_role("link", name=name, exact=True))

    def press(self, name, within="body"):
        self.hit(self.control(name, within))

    def choose(self, way, setting):
        """Picks a chip on the home page, beside the button for "opponent", "friend" or "bot"."""
        form = self.page.locator(f".way[action*={way}]")
        self.hit(form.get_by_role("radio", name=setting, exact=True))

    def sees(self, text, within="main"):
        expect(self.page.locator(within)).to_contain_text(text, use_inner_text=True)

    def hears(self, text):
        expect(self.page.locator("#announcer")).to_contain_text(text)

    def pit(self, number):
        return self.page.locator("#board .pit[data-side=near]").nth(int(number) - 1)

    def play(self, pit):
        """Waits for the turn, as Playwright waits for any disabled control."""
        self.hit(self.pit(pit), pit=True)

    def at_board(self):
        expect(self.page.locator(".seat.to-move")).to_have_count(1)
        return self

    @property
    def seat(self):
        return int(self.page.locator("#near-seat[data-seat]").get_attribute("data-seat"))

    @property
    def name(self):
        return self.page.locator("#near-seat .seat-name").inner_text()

    @property
    def to_move(self):
        return int(self.page.locator(".seat.to-move").get_attribute("data-seat"))

    def shows(self, starter, moves, within="#board"):
        """The numerals and the stones agree with what the Python rules make of these moves."""
        board = replay(MANGALA, MANGALA.start(starter), moves).position.board
        first = 7 * self.seat if within == "#board" else 0
        seen, shown = board[first:] + board[:first], self.page.locator(within)
        expect(shown.locator(".count")).to_have_text([str(count) for count in seen])
        stones = "holes => holes.map(hole => hole.querySelectorAll('.stone').length)"
        assert shown.locator(".hole").evaluate_all(stones) == list(seen)

    def run(self, module, function, argument=None):
        """Calls `function(module, argument)`, for a module that the page has or can ask for."""
        name = f"js/{module}"
        found = (
            f'await import(beside("{name}"))'
            if name in entries()
            else f'(await import(beside("{SHARED}"))).$use({number_of(name)})'
        )
        return self.page.evaluate(
            f"""async (argument) => {{
              const entry = document.querySelector("script[type=module]").src;
              const beside = (name) => new URL(name.replace("js/", "../"), entry).href;
              return ({function})({found}, argument);
            }}""",
            argument,
        )

    def painted(self):
        """A board is fitted to its frame just before the next paint."""
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

    def layout_faults(self, scrolls=False):
        self.painted()
        return self.page.evaluate(LAYOUT_FAULTS, scrolls)

    def text_faults(self):
        self.painted()
        return self.page.evaluate(TEXT_FAULTS)

    def broken_words(self):
        return self.page.evaluate(BROKEN_WORDS)

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.painted()

    def audit(self, scrolls=False):
        """No axe-core finding in either theme, and a sound layout at all three sizes."""
        before = self.page.viewport_size
        # The policy forbids a script tag, but not the debugger's own evaluation.
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(f"{AXE}\nnull")
        # axe can't judge text over a picture, so the plain colour under each one stands in.
        self.page.evaluate(
            """() => {
              const sheet = new CSSStyleSheet();
              sheet.replaceSync(
                "body, .card, .seat, .column, .box { background-image: none !important }",
              );
              document.adoptedStyleSheets = [sheet];
            }"""
        )
        for size, theme in ((PHONE, "dark"), (SIDEWAYS, None), (DESKTOP, "light")):
            self.resize(size)
            assert self.layout_faults(scrolls) == [], size
            if theme:
                self.page.emulate_media(color_scheme=theme)
                assert self._axe_findings() == [], (size, theme)
        self.page.evaluate("document.adoptedStyleSheets = []")
        self.resize((before["width"], before["height"]))

    def _axe_findings(self):
        # Every rule is run. Describing each node that passes would take as long again.
        options = {"rules": {"target-size": {"enabled": True}}, "resultTypes": ["violations"]}
        violations = self.page.evaluate("async (o) => (await axe.run(o)).violations", options)
        return [
            (rule["id"], node["html"], node["failureSummary"])
            for rule in violations
            for node in rule["nodes"]
        ]


def seat_friends(host, friend, clock="5+3"):
    """Starts a game by link from two home pages. Returns the tabs by seat."""
    form = host.page.locator("form[action*=friend]")
    host.hit(form.locator(f"[name=clock][value='{clock}']"))
    host.hit(form.get_by_role("button"))
    friend.page.goto(host.page.locator("#link").input_value())
    friend.hit(friend.page.locator("main form button"))
    return [host.at_board(), friend.at_board()]


def play_moves(seats, starter, moves, after=""):
    position = replay(MANGALA, MANGALA.start(starter), after).position
    for move in moves:
        seats[position.side].play(move)
        position = MANGALA.play(position, move).position


def play_out(tab):
    """Plays against the bot until the game is over."""
    playable = tab.page.locator("#board .pit[aria-disabled=false]")
    card = tab.page.locator("#result[open]")
    while True:
        expect(playable.or_(card).first).to_be_visible()
        if card.count():
            return
        # The rightmost pit empties a row soonest, which keeps the game short.
        tab.hit(playable.last, pit=True)
