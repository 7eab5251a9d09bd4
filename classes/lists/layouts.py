"""Which column holds what: by the headings, or else by what is in the columns."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import pairwise, product

from django.utils.translation import gettext as _

from classes.lists.cells import as_class, as_name, as_number, has_words, is_sex
from classes.lists.headings import NAMES, Role, role_of, sounds_like_title
from classes.lists.sheets import Fault, FaultError, Row
from classes.lists.tables import Table
from players.typed_names import NUMBERING, plain_key

Columns = dict[int, list[str]]

# Longer ones are taken only under a heading: they could be phone numbers or dates.
_LONGEST_GUESSED_NUMBER = 6
_MOST_NUMBER_COLUMNS = 3
# Where the parts of a cell such as "1. 785 Ali Doğan 4/A" go when it is spread out.
_ORDER, _FIRST_NUMBER, _SECOND_NUMBER, _WORDS, _LAST_NUMBER, _CLASS, _PARTS = range(7)
_CLASS_IN_LINE = re.compile(r"(?<![^ (])\d\d?[/-]?[^\W\d_](?![^ )])")
_PRIVATE_IN_LINE = re.compile(r"\(?\+?\b(\d{7,}|\d+[./-]\d+[./-]\d+|0?5\d\d\)?( \d{2,4}){2,3})\b")


@dataclass(frozen=True)
class Layout:
    name: int | None = None
    surname: int | None = None
    number: int | None = None
    classes: tuple[int, ...] = ()
    surname_leads: bool = False
    is_guessed: bool = True


def lay_out(table: Table) -> tuple[list[Row], dict[str, Layout]]:
    """The rows, and each way to read them by its meaning. The only way has none."""
    if any(role in NAMES for role in table.roles.values()):
        return table.rows, {"": _by_headings(table)}
    private = {at for at, role in table.roles.items() if role in (Role.PARENT, Role.OTHER)}
    rows = _spread(table.rows, private)
    return rows, _by_contents(_columns(rows), len(rows))


def _columns(rows: list[Row]) -> Columns:
    columns = defaultdict(list)
    for row in rows:
        for at, text in row.cells.items():
            columns[at].append(text)
    return dict(sorted(columns.items()))


def _by_headings(table: Table) -> Layout:
    def headed(*roles: Role) -> list[int]:
        return [at for at, role in table.roles.items() if role in roles]

    columns, (name,) = _columns(table.rows), headed(*NAMES)
    numbers = headed(Role.NUMBER) + [
        at for at in headed(Role.SOME_NUMBER) if _are_school_numbers(columns.get(at, []))
    ]
    surnames = headed(Role.SURNAME)
    # "Adı Soyadı" is often merged over two columns.
    spans = name + 1 not in table.headed and _are_names(columns.get(name + 1, []), len(table.rows))
    if not surnames and spans and not _are_whole(columns.get(name, [])):
        surnames = [name + 1]
    return Layout(
        name,
        surname=next(iter(surnames), None),
        number=next(iter(numbers), None),
        # The year comes before the letter, whichever column does.
        classes=tuple(
            sorted(headed(Role.CLASS), key=lambda at: not columns.get(at, ["-"])[0][0].isdigit())
        )[:2],
        surname_leads=table.roles[name] is Role.SURNAME_AND_NAME,
        is_guessed=False,
    )


def _spread(rows: list[Row], without: set[int]) -> list[Row]:
    """Gives each part of a cell a column of its own."""
    # In a few rows only, a number after the name tells two Ali Kayas apart.
    numbered = [
        row for row in rows if re.search(r"\D \D+ \(?\d+\)?$", " ".join(row.cells.values()))
    ]
    return [
        Row(
            row.line,
            {
                at * _PARTS + part: piece
                for at, text in row.cells.items()
                if at not in without
                for part, piece in _parts(text, 2 * len(numbered) > len(rows)).items()
                if piece
            },
        )
        for row in rows
    ]


def _parts(text: str, ends_in_number: bool) -> dict[int, str]:
    if as_class(text):
        return {_CLASS: text}
    if not has_words(text) or is_sex(text):
        return {_FIRST_NUMBER: text}
    parts = {}
    if found := _CLASS_IN_LINE.search(text):
        parts[_CLASS], text = found[0], text.replace(found[0], " ", 1)
    text = " ".join(_PRIVATE_IN_LINE.sub(" ", text).split())
    if numbering := NUMBERING.match(text):
        numbers, text = re.findall(r"\d+", numbering[0]), text[numbering.end() :]
        if re.match(r"\d+ ?[.)]", numbering[0]):
            parts[_ORDER] = numbers.pop(0)
        parts |= zip((_FIRST_NUMBER, _SECOND_NUMBER), numbers, strict=False)
    if ends_in_number and (found := re.search(r"[ :–-]+\(?(\d+)\)?$", text)):
        parts[_LAST_NUMBER], text = found[1], text[: found.start()]
    # After a dash or the sex come remarks, or a parent.
    words = re.split(" [-–/] ", text)[0].split()
    end = next((at for at, w in enumerate(words) if at > 1 and len(w) > 2 and is_sex(w)), None)
    return parts | {_WORDS: " ".join(words[:end])}


def _by_contents(columns: Columns, rows: int) -> dict[str, Layout]:
    def having(*parts: int) -> Columns:
        return {at: cells for at, cells in columns.items() if at % _PARTS in parts}

    names = {at: cells for at, cells in having(_WORDS).items() if _are_names(cells, rows)}
    if not names and (words := having(_WORDS)):
        # Most rows are unused or unusable, and the others still count.
        best = max(words, key=lambda at: sum(map(_is_name, words[at])))
        names = {best: words[best]} if any(map(_is_name, words[best])) else {}
    numbers = [
        at
        for at, cells in having(_FIRST_NUMBER, _SECOND_NUMBER, _LAST_NUMBER).items()
        if 2 * len(cells) >= rows and _are_school_numbers(cells, _LONGEST_GUESSED_NUMBER)
    ][:_MOST_NUMBER_COLUMNS]
    by_number: dict[str, int | None] = {"": next(iter(numbers), None)}
    if len(numbers) > 1:
        meaning = _("The school numbers are the column that starts with %(number)s.")
        by_number = {meaning % {"number": _first_number(columns[at])}: at for at in numbers}
    classes = tuple(having(_CLASS))[:1]
    return {
        f"{of_names} {of_number}".strip(): replace(layout, number=number, classes=classes)
        for (of_names, layout), (of_number, number) in product(
            _name_layouts(names).items(), by_number.items()
        )
    }


def _name_layouts(names: Columns) -> dict[str, Layout]:
    names = _without_remarks(names)
    if len(names) < 2:
        return {"": Layout(next(iter(names), None))}
    first, second, *_rest = names
    if _are_whole(names[second]):
        # Either could be the parents, whom a preview must not show.
        raise FaultError(Fault.SEVERAL_NAMES)
    if _are_whole(names[first]) and len(names[first]) > 2:
        return {"": Layout(first)}
    in_order, turned = Layout(first, second), Layout(second, first)
    # In "Ali, YILMAZ" the capitals mark the surname.
    match [all(map(str.isupper, names[at])) for at in (first, second)]:
        case [False, True]:
            return {"": in_order}
        case [True, False]:
            return {"": turned}
    return {
        _("The first name comes before the surname."): in_order,
        _("The surname comes before the first name."): turned,
    }


def _without_remarks(names: Columns) -> Columns:
    """Most rows repeat a word or two such as "Gündüzlü", but they may also share a surname."""
    varied = {at: c for at, c in names.items() if len(c) < 6 or len(set(map(plain_key, c))) > 2}
    if len(varied) > 1 or any(map(_are_whole, varied.values())):
        return varied
    return names


def _is_name(text: str) -> bool:
    # Veli is both a heading and a name.
    is_heading = role_of(text) not in (None, Role.PARENT)
    return bool(as_name(text)) and len(text) > 1 and not (is_heading or sounds_like_title(text))


def _are_names(cells: list[str], rows: int) -> bool:
    sample = cells[:50]
    good = sum(_is_name(text) and not is_sex(text) for text in sample)
    return 2 * len(cells) > rows and 2 * good > len(sample)


def _are_whole(names: list[str]) -> bool:
    return 4 * sum(" " in name for name in names) >= 3 * len(names)


def _first_number(cells: list[str]) -> str:
    return next(filter(None, map(as_number, cells)))


def _are_school_numbers(cells: list[str], longest: int | None = None) -> bool:
    """Each pupil has another, unlike ages and years of birth, and they don't count the rows."""
    numbers = [n for n in map(as_number, cells) if n and len(n) <= (longest or len(n))]
    if 2 * len(numbers) <= len(cells) or _count_rows([int(n) for n in numbers if n.isdigit()]):
        return False
    are_years = all(re.fullmatch(r"20[012]\d", number) for number in numbers)
    return not longest or (3 * len(set(numbers)) >= 2 * len(numbers) and not are_years)


def _count_rows(numbers: list[int]) -> bool:
    """From 1, again for each class, with a few gone; or all there, and sorted by name since."""
    if not numbers or min(numbers) > 1:
        return False
    steps = sum(after in (before + 1, 1) for before, after in pairwise(numbers))
    return 3 * steps >= 2 * (len(numbers) - 1) or max(numbers) <= len(numbers) + 1
