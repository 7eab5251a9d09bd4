"""Reads a teacher's list. Each function gives one reading, or several to choose from."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext_lazy as _

from classes.lists import texts, workbooks
from classes.lists.cells import as_name
from classes.lists.layouts import lay_out
from classes.lists.pupils import Roll
from classes.lists.readings import MOST_BYTES, MOST_ROWS, Reading, SkippedRow, UnreadableListError
from classes.lists.sheets import Fault, FaultError, Row, Sheet
from classes.lists.tables import cut_all
from players.typed_names import is_turkish, tidy

MOST_READINGS = 6

_SENTENCES = {
    Fault.TOO_LARGE: _("The list is larger than 5 MB, so save only the names and numbers."),
    Fault.TOO_MANY_ROWS: _("The list has more than 5,000 rows, so split it into smaller ones."),
    Fault.TOO_MANY_CELLS: _("The list holds too much, so save only the names and numbers."),
    Fault.EXHAUSTING: _(
        "The workbook takes too much memory or time to read, so copy the names into a new one."
    ),
    Fault.BUSY: _("Other lists are being read just now, so try again in a minute."),
    Fault.LOCKED: _("The workbook is protected by a password, so save a copy without one."),
    Fault.DAMAGED: _(
        "The file is damaged or isn't a spreadsheet, so save it as .xlsx or paste the names."
    ),
    Fault.NOT_A_LIST: _(
        "This isn't a list that can be read, so use .xls, .xlsx, .ods or CSV, or paste the names."
    ),
    Fault.NO_PUPILS: _("No pupil's name was found in the list."),
    Fault.SEVERAL_NAMES: _(
        "The list has several columns of names, so put the heading “Name” over the pupils' only."
    ),
}


def read_text(text: str) -> list[Reading]:
    with _explained():
        if len(text) > MOST_BYTES:
            raise FaultError(Fault.TOO_LARGE)
        return _readings(texts.read_sheets(text))


def read_file(data: bytes) -> list[Reading]:
    """Goes by the content, since files get the wrong extension. May wait for another process."""
    with _explained():
        if len(data) > MOST_BYTES:
            raise FaultError(Fault.TOO_LARGE)
        if workbooks.may_be_workbook(data):
            return _readings(workbooks.read_sheets(data))
        return _readings(texts.read_sheets(texts.decoded(data)))


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except FaultError as error:
        raise UnreadableListError(str(_SENTENCES[error.fault])) from None


def _readings(sheets: list[Sheet]) -> list[Reading]:
    sheets = [_tidied(sheet) for sheet in sheets]
    rows = [row for sheet in sheets for row in sheet.rows]
    turkish = is_turkish(
        "".join(text for row in rows for text in row.cells.values()), rows=len(rows)
    )
    cuts = [(cut, [(t, *lay_out(t)) for t in cut.tables if t.rows]) for cut in cut_all(sheets)]
    meanings = [
        meaning for _cut, tables in cuts for *_rest, ways in tables for meaning in ways if meaning
    ]
    readings: dict[object, Reading] = {}
    for meaning in list(dict.fromkeys(meanings))[:MOST_READINGS] or [""]:
        roll, skipped = Roll(turkish=turkish), list[SkippedRow]()
        for cut, tables in cuts:
            of_sheet = list(cut.skipped)
            for table, laid_out, ways in tables:
                layout = ways.get(meaning) or next(iter(ways.values()))
                of_sheet += roll.add(laid_out, layout, table.classes)
            skipped += sorted(of_sheet, key=lambda row: row.line)
        if len(roll.pupils) > MOST_ROWS:
            raise FaultError(Fault.TOO_MANY_ROWS)
        if pupils := tuple(roll.pupils):
            readings.setdefault(pupils, Reading(pupils, tuple(skipped), meaning))
    if not readings:
        raise FaultError(Fault.NO_PUPILS)
    return list(readings.values())


def _tidied(sheet: Sheet) -> Sheet:
    rows = [
        Row(row.line, cells)
        for row in sheet.rows
        if (cells := {at: text for at, raw in row.cells.items() if (text := tidy(raw))})
    ]
    if len(rows) == 1 and _is_run_of_names(cells := rows[0].cells):
        rows = [Row(rows[0].line, {0: name}) for name in cells.values()]
    return Sheet(tidy(sheet.name), rows)


def _is_run_of_names(cells: dict[int, str]) -> bool:
    """As in a message: "Ali Kaya, Ayşe Can, Elif Su". Two could be a pupil and a parent."""
    return 2 < len(cells) <= MOST_ROWS and all(" " in (as_name(c) or "") for c in cells.values())
