"""The selected game: its series, its players, its board, and what can be done in it."""

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.geometry import Offset
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Static

from terminal import palette, status
from terminal.boards.board import Board
from terminal.choices import ChoiceBar
from terminal.language import gettext as _
from terminal.session import Session


class BoardView(Widget):
    class Clicked(Message):
        def __init__(self, spot: int | None) -> None:
            super().__init__()
            self.spot = spot

    _board: Board | None = None
    _with_cursor = False
    _instead = ""
    spots: dict[Offset, int] = {}
    """As last drawn."""

    def show(self, board: Board | None, *, with_cursor: bool = False, instead: str = "") -> None:
        self._board, self._with_cursor, self._instead = board, with_cursor, instead
        self.refresh()

    def render(self) -> Text:
        width, height = self.size
        self.spots = {}
        if self._board is None:
            return Text("\n" * (height // 3) + self._instead, palette.SOFT, justify="center")
        canvas = self._board.draw(width, height, with_cursor=self._with_cursor)
        if canvas.width > width or canvas.height > height:
            return Text(_("Make the window larger to see the board: 80x24 is enough."))
        left, top = (width - canvas.width) // 2, (height - canvas.height) // 2
        self.spots = {Offset(left + x, top + y): spot for (x, y), spot in canvas.spots.items()}
        lines = [Text()] * top + [Text(" " * left) + line for line in canvas.lines()]
        return Text("\n", no_wrap=True).join(lines)

    def on_click(self, event: events.Click) -> None:
        event.stop()
        self.post_message(self.Clicked(self.spots.get(event.offset)))


class BoardPane(Vertical):
    def compose(self) -> ComposeResult:
        yield Static(id="series")
        yield Static(id="far")
        yield BoardView()
        yield Static(id="near")
        # They share a fixed height, so the board never shifts under the mouse.
        with Vertical(id="under-board"):
            yield Static(id="status")
            yield ChoiceBar(id="game-choices")

    def on_click(self) -> None:
        self.post_message(BoardView.Clicked(None))

    def show_board(self, session: Session, board: Board | None, *, with_cursor: bool) -> None:
        game = session.game
        self.border_title = Text(status.title(session, game) if game else "")
        if game:
            link = session.site.link_to(game.id)
            instead = _("This client can't show that game. Play it here: %(link)s", link=link)
        elif session.selected or session.listing is None:
            instead = "…"
        else:
            instead = _("Press n to start a game.")
        self.query_one(BoardView).show(board, with_cursor=with_cursor, instead=instead)

    def show_lines(self, session: Session, board: Board | None, refusal: str) -> None:
        """These change with the time too."""
        game, width = session.game, self.size.width
        texts = dict.fromkeys(("series", "far", "near"), Text())
        lines = [Text(refusal, palette.ATTENTION)] if refusal else []
        if game:
            texts = {
                "series": status.match_line(match, game, width)
                if (match := session.match)
                else status.series_line(session.series, game, width),
                "far": status.seat_line(session, game, board, 1 - game.seat, width),
                "near": status.seat_line(session, game, board, game.seat, width),
            }
            lines += status.status_lines(session, game, board)
            if board and game.ply:
                lines.append(status.latest_moves(board, width))
        for name, text in (texts | {"status": Text("\n").join(lines)}).items():
            line = self.query_one(f"#{name}", Static)
            if line.content != text:
                line.update(text, layout=False)
