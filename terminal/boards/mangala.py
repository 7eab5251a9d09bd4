"""Mangala's board. The player's own row is at the bottom, with their store on the right."""

from terminal import palette
from terminal.boards.board import Board
from terminal.boards.canvas import DASHED, HEAVY, ROUND, Canvas
from terminal.game import Game
from terminal.language import gettext as _
from terminal.language import ngettext


class MangalaBoard(Board):
    columns = 6
    sizes = ((6, 4), (7, 5), (9, 6))

    def __init__(self, game: Game, *, colour: bool) -> None:
        super().__init__(game, colour=colour)
        self.cursor = 0

    def paint(self, width: int, height: int, cursor: int | None) -> Canvas:
        store = width - 1
        canvas = Canvas(6 * width + 2 * store, 2 * height + 2)
        canvas.fill(0, 0, canvas.width, canvas.height, palette.WOOD)
        near, far = self.game.seat * 7, (1 - self.game.seat) * 7
        for spot in range(6):
            x = store + spot * width
            canvas.centre(x, 0, width, str(6 - spot))
            self._hole(canvas, far + 5 - spot, (x, 1, width, height))
            self._hole(canvas, near + spot, (x, 1 + height, width, height))
            canvas.centre(x, canvas.height - 1, width, str(spot + 1))
            canvas.mark_spot(x, 1 + height, width, height + 1, spot)
            if spot == cursor:
                canvas.frame(x, 1 + height, width, height, HEAVY, palette.CURSOR)
        for hole, x in ((far + 6, 0), (near + 6, canvas.width - store)):
            self._hole(canvas, hole, (x, 1, store, 2 * height))
        return canvas

    def _hole(self, canvas: Canvas, hole: int, box: tuple[int, int, int, int]) -> None:
        x, y, width, height = box
        effects = self.game.state["effects"]
        source = any(effect.get("source") == hole for effect in effects)
        taken = any("stones" in effect and hole in effect["holes"] for effect in effects)
        rim = palette.ATTENTION if source or taken else palette.PLAIN
        canvas.frame(x, y, width, height, DASHED if source else ROUND, rim)
        canvas.fill(x + 1, y + 1, width - 2, height - 2, palette.WELL)

        count = self.game.state["position"]["board"][hole]
        # The numeral is on the side of the player whose hole it is.
        mine = hole // 7 == self.game.seat
        numeral_y, pile_y = (y + height - 2, y + 1) if mine else (y + 1, y + 2)
        canvas.centre(x, numeral_y, width, str(count), palette.SEATS[hole // 7])
        room = (width - 2) * (height - 3)
        pile = "●" * count if count <= room else "●" * (room - 1) + "+"
        for index, stone in enumerate(pile):
            row, column = divmod(index, width - 2)
            indent = (width - 2 - min(width - 2, len(pile) - row * (width - 2))) // 2
            down = height - 4 - row if mine else row
            glass = palette.GLASS[(hole + index) % len(palette.GLASS)]
            canvas.write(x + 1 + indent + column, pile_y + down, stone, glass)
        if taken:
            canvas.centre(x, pile_y, width, "×", palette.ATTENTION)

    def unavailable_text(self) -> str:
        return _("That pit is empty. Pick one with stones.")

    def prompt(self) -> str:
        return _("Pick one of your pits.")

    def move_list(self) -> list[str]:
        """An entry for each sowing, since turns don't alternate."""
        return [f"{number}. {pit}" for number, pit in enumerate(self.move_names(), start=1)]

    def keys(self) -> str:
        return "1–6 ←→ Enter"

    def move_name(self, move: str) -> str:
        return _("pit %(number)s", number=move)

    def commentary(self) -> str:
        sown, last = self.game.state["effects"][0], self.game.state["effects"][-1]
        count = last.get("stones", len(sown["holes"]))
        values = {
            "name": self.game.opponent_name,
            "pit": sown["source"] % 7 + 1,
            "count": count,
            "stones": ngettext("%(count)s stone", "%(count)s stones", count),
        }
        mine, theirs = {
            "swept": (
                _("Your row emptied, so you took the last %(count)s.", **values),
                _("%(name)s had an empty row and took the last %(count)s.", **values),
            ),
            "extra_turn": (
                _("Your last stone landed in your store: you play again.", **values),
                _("%(name)s ended in their store and plays again.", **values),
            ),
            "even_capture": (
                _("You captured %(stones)s from an even pit.", **values),
                _("%(name)s captured %(stones)s from an even pit.", **values),
            ),
            "empty_capture": (
                _("You landed in an empty pit and captured %(stones)s.", **values),
                _("%(name)s landed in an empty pit and captured %(stones)s.", **values),
            ),
        }.get(
            last["type"],
            (
                _("You sowed %(stones)s from pit %(pit)s.", **values),
                _("%(name)s sowed %(stones)s from pit %(pit)s.", **values),
            ),
        )
        return mine if last["seat"] == self.game.seat else theirs
