"""The list of games, and its filters."""

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.message import Message
from textual.widgets import Static

from terminal import palette, words
from terminal.language import gettext as _
from terminal.menu import Menu, icon_of
from terminal.session import FILTERS, Session
from terminal.wire import Message as Json


class Filters(Static):
    class Clicked(Message):
        def __init__(self, shown: str) -> None:
            super().__init__()
            self.shown = shown

    _labels: dict[str, str] = {}

    def show(self, current: str) -> None:
        names = {shown: words.filter_name(shown) for shown in FILTERS}
        self._labels = names | {current: f"[{names[current]}]"}
        parts = (
            Text(label, palette.KEY if shown == current else palette.SOFT)
            for shown, label in self._labels.items()
        )
        self.update(Text(" ").join(parts), layout=False)

    def on_click(self, event: events.Click) -> None:
        x = event.x
        for shown, label in self._labels.items():
            if 0 <= x < len(label):
                self.post_message(self.Clicked(shown))
            x -= len(label) + 1


class ListPane(Vertical):
    def compose(self) -> ComposeResult:
        yield Filters()
        yield Menu(lines_each=3)

    def show(self, session: Session) -> None:
        badge = Text(f" ● {session.badge}", palette.ATTENTION) if session.badge else Text()
        self.border_title = Text.assemble(_("Games"), badge)
        ids = [row["id"] for row in session.rows]
        pointed = ids.index(session.selected) if session.selected in ids else None
        self.border_subtitle = Text(_place_in_list(session, pointed))
        self.query_one(Filters).show(session.filter)
        empty = words.empty_list_text(session.filter) if session.listing else "…"
        self.query_one(Menu).show([_lines(row, session) for row in session.rows], pointed, empty)


def _place_in_list(session: Session, pointed: int | None) -> str:
    if session.listing is None or pointed is None:
        return ""
    place = f"{pointed + 1}/{len(session.rows)}{'+' if session.listing['more'] else ''}"
    page = _("Page %(number)s", number=session.page + 1)
    return f"{page} · {place}" if session.page else place


def _lines(row: Json, session: Session) -> list[Text]:
    unsent = session.unsent.get(row["id"])
    standing = _("Your move wasn't sent") if unsent and unsent.failed else words.standing_text(row)
    waits = row["waiting"] or row["standing"] == "next_set"
    title = words.title_of(row["rules"], row["time_control"])
    title += words.place_in_match(row, begun=row.get("match") is not None)
    return [
        Text.assemble(icon_of(row["opponent"]), " ", (words.name_of(row["opponent"]), "bold")),
        Text(f"    {title}", palette.SOFT),
        Text(f"  ● {standing}", palette.ATTENTION) if waits else Text(f"    {standing}"),
    ]
