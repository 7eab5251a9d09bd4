"""The names that are typed for an event, one at a time or as a pasted list."""

import csv
import re
from itertools import islice, zip_longest
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from live.refusals import Refusal, RefusedError
from players import typed_names
from players.typed_names import LONGEST_NAME, plain_key, tidy
from tournaments.systems.records import MOST_PLAYERS

# As `plain_key` spells them.
_HEADINGS = {
    "name": typed_names.NAME_HEADINGS,
    "surname": typed_names.SURNAME_HEADINGS,
    "school": typed_names.SCHOOL_HEADINGS,
    "class": typed_names.CLASS_HEADINGS,
    "category": "kategori(si)?|(yas)?gru[pb]u?|category|(age)?group",
}
_SCHOOL_WORDS = r"\d|okul|kolej|lise|school|college|\b[io]\.?o\b"
_PLACE_WORDS = r"(sinifi?|subesi|okulu|class|school)\b"
_FOOTER = re.compile(r"ogrencisayisi|^(toplam|total)\d*$")


class Named(NamedTuple):
    name: str
    school: str = ""
    category: str = ""


def checked_name(text: str) -> str:
    name = tidy(text)
    if not (2 <= len(name) <= LONGEST_NAME and any(map(str.isalpha, name))):
        raise RefusedError(Refusal.BAD_NAME)
    return name


def read_list(text: str) -> list[Named]:
    """A name a line, or columns with a school and a category. Raises ValidationError."""
    lines = [(at, line) for at, line in enumerate(text.splitlines(), start=1) if tidy(line)]
    if len(lines) > MOST_PLAYERS + 20:
        raise ValidationError(Refusal.TOURNAMENT_FULL.text)
    separator = "\t" if "\t" in text else max(";,", key=text.count)
    rows = [(at, cells) for at, line in lines if _has_words(cells := _cells(at, line, separator))]
    headed = next((i for i, (_at, row) in enumerate(rows[:10]) if "name" in _roles(row)), None)
    if headed is not None:
        roles = _roles(rows[headed][1])
        rows = [(at, row) for at, row in rows[headed + 1 :] if _roles(row) != roles]
    else:
        rows = _without_own_numbers(_without_title([(at, _from_first_word(r)) for at, r in rows]))
        if len(rows) == 1 and separator != "\t" and not any(map(_is_school, rows[0][1])):
            rows = [(rows[0][0], [name]) for name in rows[0][1] if name]
        roles = _guess_roles(rows)
    turkish = typed_names.is_turkish(text, rows=len(rows))
    return [_named(at, dict(zip(roles, row, strict=False)), turkish) for at, row in rows]


def _has_words(row: list[str]) -> bool:
    """A form's unused lines have only their numbers, and its last one counts the pupils."""
    first = next(filter(typed_names.LETTER.search, row), None)
    return first is not None and not _FOOTER.search(plain_key(first))


def _cells(at: int, line: str, separator: str) -> list[str]:
    try:
        (cells,) = csv.reader(
            [re.sub("[\0\ufeff]", "", line)], delimiter=separator, skipinitialspace=True
        )
    except csv.Error:
        raise _bad_line(at, line) from None
    return [tidy(cell) for cell in cells]


def _roles(row: list[str]) -> list[str]:
    return [
        next((role for role, words in _HEADINGS.items() if re.fullmatch(words, key)), "")
        for key in map(plain_key, row)
    ]


def _from_first_word(row: list[str]) -> list[str]:
    """A list's own numbers come before the name."""
    return row[next(at for at, cell in enumerate(row) if typed_names.LETTER.search(cell)) :]


def _without_own_numbers(rows: list[tuple[int, list[str]]]) -> list[tuple[int, list[str]]]:
    """A column in which each has another number has school or identity numbers."""

    def identifies(column: tuple[str, ...]) -> bool:
        cells = list(filter(None, column))
        return len(set(cells)) == len(cells) and "".join(cells).isdigit()

    columns = zip_longest(*(row for _at, row in rows), fillvalue="")
    dropped = {place for place, column in enumerate(islice(columns, 8)) if identifies(column)}
    return [(at, [c for place, c in enumerate(row) if place not in dropped]) for at, row in rows]


def _without_title(rows: list[tuple[int, list[str]]]) -> list[tuple[int, list[str]]]:
    def lines_with(pattern: str) -> list[int]:
        return [
            place
            for place, (_at, row) in enumerate(rows)
            if not any(row[1:]) and re.search(pattern, typed_names.spelt_plainly(row[0]))
        ]

    titles = [
        place for place in lines_with(typed_names.TITLE_WORDS) if place < min(3, len(rows) - 1)
    ]
    # On several lines, it is each child's own school.
    if len(rows) > 1 and lines_with(_PLACE_WORDS) == [0]:
        titles.append(0)
    return rows[max(titles, default=-1) + 1 :]


def _is_school(cell: str) -> bool:
    return bool(
        re.search(
            _SCHOOL_WORDS, typed_names.spelt_plainly(typed_names.NUMBERING.sub("", cell) or cell)
        )
    )


def _guess_roles(rows: list[tuple[int, list[str]]]) -> list[str]:
    """A second column could as well be surnames, so it has to look like schools."""
    seconds = [(at, row[1]) for at, row in rows if len(row) > 1 and row[1]]
    shared = 2 * len({plain_key(cell) for _at, cell in seconds}) <= len(seconds)
    if not shared and 2 * sum(_is_school(cell) for _at, cell in seconds) < len(seconds):
        raise ValidationError(
            _(
                "Line %(line)s: is “%(text)s” a surname or a school? Put one name on each line, "
                "or add a first line with headings such as Name, Surname, School, Category."
            ),
            params={"line": seconds[0][0], "text": seconds[0][1][:LONGEST_NAME]},
        )
    return ["name", "school", "category"]


def _named(at: int, cells: dict[str, str], turkish: bool) -> Named:
    parts = (typed_names.NUMBERING.sub("", cells.get("name", "")), cells.get("surname", ""))
    whole = " ".join(filter(None, parts))
    try:
        name = typed_names.capitalised(checked_name(whole), turkish)
    except RefusedError:
        raise _bad_line(at, whole or " ".join(cells.values())) from None
    named = Named(name, cells.get("school") or cells.get("class", ""), cells.get("category", ""))
    if too_long := [cell for cell in named if len(cell) > LONGEST_NAME]:
        raise _bad_line(at, too_long[0])
    return named


def _bad_line(at: int, text: str) -> ValidationError:
    return ValidationError(
        _("Line %(line)s: “%(text)s” can't be used. A name has 2 to 60 characters."),
        params={"line": at, "text": text[: LONGEST_NAME + 5]},
    )
