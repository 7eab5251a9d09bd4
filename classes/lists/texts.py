"""Reads pasted text, CSV and its relatives."""

import csv
import io
import re
from collections.abc import Iterator

import charset_normalizer

from classes.lists.readings import MOST_ROWS
from classes.lists.sheets import Fault, FaultError, Sheet, collect

_SEPARATORS = "\t;,|"
_DOCUMENT = re.compile(r"\s*(%PDF|%!PS|\{\\rtf|<[?!a-zA-Z][^\n]*>|[\[{]\s*[\"{])")
_BINARY = re.compile("[\0-\x08\x0e-\x19]")
_LINE_END = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
# Excel takes a first line of "sep=;" as an instruction.
_DECLARATION = re.compile('^"?sep=."?$', re.MULTILINE)
_QUOTED = re.compile(r'"[^"]*"')


def decoded(data: bytes) -> str:
    # Names and numbers are not prose, and the default threshold rejects some lists as noise.
    found = charset_normalizer.from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1254"], threshold=1.0
    ).best()
    if found is None or _BINARY.search(text := str(found)) or _DOCUMENT.match(text[:1000]):
        raise FaultError(Fault.NOT_A_LIST)
    return text


def read_sheets(text: str) -> list[Sheet]:
    text = _DECLARATION.sub("", _LINE_END.sub("\n", re.sub("[\0\ufeff]", "", text)), count=1)
    separator = _separator(text)
    try:
        return collect([("", _lines(text, separator))])
    except csv.Error:
        # A stray quotation mark would swallow the lines after it.
        try:
            return collect([("", _lines(text.replace('"', ""), separator))])
        except csv.Error:
            raise FaultError(Fault.NOT_A_LIST) from None


def _separator(text: str) -> str:
    """The one on most lines: there may be more commas, in addresses or in decimals."""
    lines = _QUOTED.sub("", text).lstrip().split("\n", MOST_ROWS)[:MOST_ROWS]
    return max(_SEPARATORS, key=lambda each: sum(each in line for line in lines))


def _lines(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    for cells in reader:
        if any(cells):
            yield line, cells
        line = reader.line_num + 1
