"""A window of Firefox or WebKit, handled the way a person would. Every step waits for its turn."""

import time
from contextlib import suppress
from pathlib import Path

from games.rules.mangala import MANGALA
from games.rules.protocol import replay
from tests.engines.drivers import PATIENCE_S, DriverError

CONTROL = (Path(__file__).parent / "controls.js").read_text().strip().removesuffix(";")
BOARD = """
    const inside = (part, whole) => {
      const [a, b] = [part.getBoundingClientRect(), whole.getBoundingClientRect()];
      return a.left > b.left - 1 && a.right < b.right + 1 && a.top > b.top - 1
        && a.bottom < b.bottom + 1;
    };
    const board = document.querySelector("#board .board");
    const holes = [...board.querySelectorAll(".hole")];
    const drawn = (stone) => stone.offsetWidth >= 8 && inside(stone, board)
      && getComputedStyle(stone).backgroundImage.includes("gradient");
    return {
      fits: inside(board, board.parentElement),
      icons: document.querySelector("#near-seat .icon").getBBox().width > 0,
      numerals: holes.map((hole) => Number(hole.querySelector(".count").textContent)),
      stones: holes.map((hole) => [...hole.querySelectorAll(".stone")].filter(drawn).length),
    };
"""


class Window:
    def __init__(self, send, size):
        self._send, self._handle = send, send("open", type="window")["handle"]
        self.origin = None
        self.send("resize", **size)

    def send(self, command, **arguments):
        self._send("switch", handle=self._handle)
        return self._send(command, **arguments)

    def go(self, path):
        self.send("go", url=self.origin + path)

    def run(self, script, *arguments):
        return self.send("run", script=script, args=arguments)

    def until(self, script, *arguments, check=bool):
        """A page that is being replaced answers with errors, so those are waited out too."""
        give_up = time.monotonic() + PATIENCE_S
        while True:
            try:
                if check(last := self.run(script, *arguments)):
                    return last
            except DriverError as error:
                last = error
            assert time.monotonic() < give_up, f"{arguments}: {last!r} in {self._words()!r}"
            time.sleep(0.1)

    def _words(self):
        return self.run("return location.href + document.body.innerText")

    def text(self, selector, check=bool):
        script = """const found = document.querySelector(arguments[0]);
            return found?.getClientRects().length ? found.innerText : "" """
        return self.until(script, selector, check=lambda text: text and check(text))

    def sees(self, words, within="main"):
        self.text(within, lambda text: words in text)

    def press(self, selector, text=""):
        """Until the press lands: a card may open over it, or a guard ignore it."""
        for _ in range(20):
            (control,) = self.until(f"return ({CONTROL})(...arguments)", selector, text).values()
            with suppress(DriverError):
                self.send("click", id=control)
            for _ in range(10):
                missed = "return 'unpressed' in document.documentElement.dataset"
                if not self.until(missed, check=lambda answer: answer is not None):
                    return
                time.sleep(0.1)
        raise AssertionError(f"No press reached {selector} in {self._words()!r}")

    def fill(self, selector, text):
        script = "return document.readyState === 'complete' && document.querySelector(arguments[0])"
        (field,) = self.until(script, selector).values()
        self.send("type", id=field, text=text)
        self.until(f"{script}.value", selector, check=lambda value: value == text)

    def seat_of(self, selector):
        return int(self.until("return document.querySelector(arguments[0]).dataset.seat", selector))

    def play(self, pit):
        self.press(f"#board .pit[data-side=near]:nth-of-type({pit})")

    def shows(self, starter, moves):
        """The board fits its frame, and its numerals and drawn stones agree with the rules."""
        board = replay(MANGALA, MANGALA.start(starter), moves).position.board
        first = 7 * self.seat_of("#near-seat")
        seen = list(board[first:] + board[:first])
        wanted = {"fits": True, "icons": True, "numerals": seen, "stones": seen}
        self.until(BOARD, check=lambda found: found == wanted)
