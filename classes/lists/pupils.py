"""Turns rows into pupils, or says why not."""

from django.utils.translation import gettext as _

from classes.lists.cells import as_class_name, as_name, as_number, is_sex, recased, shown
from classes.lists.layouts import Layout
from classes.lists.readings import ListedPupil, SkippedRow
from classes.lists.sheets import Row
from players.names import fold
from players.typed_names import LONGEST_NAME


class Roll:
    """The pupils of one reading, gathered table by table."""

    def __init__(self, *, turkish: bool) -> None:
        self.pupils: list[ListedPupil] = []
        self._turkish = turkish
        self._lines: dict[tuple[str, str | None, str | None], int] = {}

    def add(
        self, rows: list[Row], layout: Layout, titled: dict[int, str | None]
    ) -> list[SkippedRow]:
        skipped = []
        classes = _classes(rows, layout)
        for at, row in enumerate(rows):
            if at == 0 and layout.is_guessed and _stands_alone(rows):
                found: SkippedRow | None = _skipped(row, layout, _("This is a title or a note."))
            else:
                found = self._add(row, layout, classes[at] or titled[row.line])
            if found:
                skipped.append(found)
        return skipped

    def _add(self, row: Row, layout: Layout, class_name: str | None) -> SkippedRow | None:
        written = [text for text in _name_cells(row, layout) if any(map(str.isalnum, text))]
        parts = [part for part in map(as_name, written) if part]
        if not written:
            return _skipped(row, layout, _("There is no name in this row."))
        if len(parts) < len(written) or is_sex(" ".join(parts)):
            return _skipped(row, layout, _("This doesn't look like a name."))
        name = _joined([recased(part, self._turkish) for part in parts])
        if not 2 <= len(name) <= LONGEST_NAME:
            return _skipped(row, layout, _("A name has 2 to 60 characters."))
        pupil = ListedPupil(name, as_number(_cell(row, layout.number)), class_name)
        # With their accents: Gül Şen and Gül Sen may both be in a class.
        key = (fold(name), pupil.number, class_name)
        if key in self._lines:
            reason = _("This repeats line %(line)s. Give namesakes a school number each.")
            return _skipped(row, layout, reason % {"line": self._lines[key]})
        self._lines[key] = row.line
        self.pupils.append(pupil)
        return None


def _cell(row: Row, column: int | None) -> str:
    return "" if column is None else row.cells.get(column, "")


def _name_cells(row: Row, layout: Layout) -> list[str]:
    name, surname = _cell(row, layout.name), _cell(row, layout.surname)
    if layout.surname_leads and "," not in name:
        return name.split(" ", 1)[::-1]
    return [name, surname]


def _joined(parts: list[str]) -> str:
    """A list may have the whole name, and the surname again to sort by."""
    if len(parts) == 2 and parts[0].endswith(f" {parts[1]}"):
        return parts[0]
    return " ".join(parts)


def _stands_alone(rows: list[Row]) -> bool:
    """A first line with no telling word is a title if all the others have more to them."""
    if len(rows) < 3 or len(rows[0].cells) > 1:
        return False
    return all(len(row.cells) > 1 for row in rows[1:])


def _classes(rows: list[Row], layout: Layout) -> list[str | None]:
    written = [
        "/".join(filter(None, (as_class_name(_cell(row, at)) for at in layout.classes)))
        for row in rows
    ]
    named = list(filter(None, written))
    # Merged cells leave a class in its first row only.
    if (
        written
        and written[0]
        and 2 * len(set(named)) <= len(rows)
        and len(set(named)) == len(named)
    ):
        for at in range(1, len(written)):
            written[at] = written[at] or written[at - 1]
    return [as_class_name(text) for text in written]


def _skipped(row: Row, layout: Layout, reason: str) -> SkippedRow:
    """Quotes only the columns that would have been kept."""
    quoted = [as_number(_cell(row, layout.number)), *map(shown, _name_cells(row, layout))]
    return SkippedRow(row.line, " ".join(filter(None, quoted)), reason)
