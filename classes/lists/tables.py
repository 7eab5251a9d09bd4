"""Cuts a sheet into tables of pupils, and sets aside the rows around them."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from classes.lists import headings
from classes.lists.cells import class_in, shown
from classes.lists.headings import NAMES, Role
from classes.lists.readings import SkippedRow
from classes.lists.sheets import Row, Sheet

# A lone "Öğrenciler" this far down is no sign that all above it is a title.
_LONGEST_TITLE_ROWS = 6


@dataclass
class Table:
    """`classes` has each row's class by its line, as far as titles and the sheet's name say."""

    roles: dict[int, Role] = field(default_factory=dict)
    headed: frozenset[int] = frozenset()
    rows: list[Row] = field(default_factory=list)
    classes: dict[int, str | None] = field(default_factory=dict)


@dataclass
class CutSheet:
    tables: list[Table] = field(default_factory=lambda: [Table()])
    skipped: list[SkippedRow] = field(default_factory=list)
    has_headings: bool = False

    def skip(self, row: Row, text: str, reason: str) -> None:
        self.skipped.append(SkippedRow(row.line, shown(text), reason))


def cut_all(sheets: list[Sheet]) -> list[CutSheet]:
    cuts = [_cut(sheet) for sheet in sheets]
    if any(cut.has_headings for cut in cuts):
        for sheet, cut in zip(sheets, cuts, strict=True):
            if not (cut.has_headings or any(cut.tables[0].classes.values())):
                # It may hold anything, such as parents, so its rows aren't quoted.
                for row in cut.tables.pop().rows:
                    cut.skip(row, sheet.name, _("This sheet has no column headings."))
    return cuts


def _cut(sheet: Sheet) -> CutSheet:
    found = [headings.roles_in(row, is_first=at == 0) for at, row in enumerate(sheet.rows)]
    start = next((at for at, roles in enumerate(found) if roles), None)
    cut = CutSheet(has_headings=start is not None)
    if start is None or (start > _LONGEST_TITLE_ROWS and len(sheet.rows[start].cells) == 1):
        start = 0
    class_name, closed = class_in(sheet.name), False
    for at, (row, roles) in enumerate(zip(sheet.rows, found, strict=True)):
        table, words = cut.tables[-1], headings.first_words(row)
        if roles:
            roles = headings.of_pupil(roles, row, sheet.rows[at - 1] if at else None)
            # A lone heading says little: the rows under it may have numbers too.
            is_lone = len(row.cells) == 1 and Role.NAME in roles.values()
            cut.tables.append(Table() if is_lone else Table(roles, frozenset(row.cells)))
            cut.skip(row, _heading_text(row, roles), _("These are column headings."))
            closed = False
        elif headings.is_total(row):
            cut.skip(row, words, _("This is a total."))
            closed = bool(table.rows)
        elif at < start or _is_title(row, table):
            if titled := headings.class_of_title(row):
                class_name, closed = titled, False
            cut.skip(row, _title_text(row, words), _("This is a title or a note."))
        elif closed and len(row.cells) == 1 < len(table.rows[-1].cells):
            cut.skip(row, _title_text(row, words), _("This is a title or a note."))
        else:
            table.rows.append(row)
            table.classes[row.line] = class_name
    return cut


def _is_title(row: Row, table: Table) -> bool:
    filled = {role for at, role in table.roles.items() if at in row.cells}
    # A class and a number with no name between them are a pupil's row all the same.
    if Role.CLASS in filled and any(text.isdigit() for text in row.cells.values()):
        return False
    is_nameless = not filled.intersection(NAMES) and any(r in NAMES for r in table.roles.values())
    return headings.is_title(row) or (
        is_nameless and headings.sounds_like_title(headings.first_words(row))
    )


def _heading_text(row: Row, roles: dict[int, Role]) -> str:
    used = (*NAMES, Role.SURNAME, Role.NUMBER, Role.SOME_NUMBER, Role.CLASS)
    return " ".join(row.cells[at] for at, role in roles.items() if role in used)


def _title_text(row: Row, words: str) -> str:
    """Other words above the headings could be anyone's name."""
    return words if len(row.cells) == 1 or headings.is_title(row) else ""
