"""A list's cells, whatever file they came from. A workbook's process imports this too."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from classes.lists.readings import MOST_BYTES, MOST_ROWS

MOST_CELLS = 20 * MOST_ROWS
LONGEST_CELL = 300


class Fault(Enum):
    TOO_LARGE = auto()
    TOO_MANY_ROWS = auto()
    TOO_MANY_CELLS = auto()
    EXHAUSTING = auto()
    BUSY = auto()
    LOCKED = auto()
    DAMAGED = auto()
    NOT_A_LIST = auto()
    NO_PUPILS = auto()
    SEVERAL_NAMES = auto()


class FaultError(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault


class Row(NamedTuple):
    """`cells` has those that aren't empty, by column."""

    line: int
    cells: dict[int, str]


class Sheet(NamedTuple):
    name: str
    rows: list[Row]


def collect(sheets: Iterable[tuple[str, Iterable[tuple[int, list[str]]]]]) -> list[Sheet]:
    """Keeps the rows that aren't empty, and stops as soon as all sheets together are too much."""
    kept, rows, cells, characters = [], 0, 0, 0
    for name, lines in sheets:
        kept.append(Sheet(name[:LONGEST_CELL], []))
        for line, texts in lines:
            row = {at: text[:LONGEST_CELL] for at, text in enumerate(map(str.strip, texts)) if text}
            if not row:
                continue
            rows, cells = rows + 1, cells + len(row)
            characters += sum(map(len, row.values()))
            # The longest list may still have its headings.
            if rows > MOST_ROWS + 1:
                raise FaultError(Fault.TOO_MANY_ROWS)
            if cells > MOST_CELLS or characters > MOST_BYTES // 2:
                raise FaultError(Fault.TOO_MANY_CELLS)
            kept[-1].rows.append(Row(line, row))
    return [sheet for sheet in kept if sheet.rows]
