"""What a list was read as."""

from dataclasses import dataclass

MOST_BYTES = 5 * 1024 * 1024
MOST_ROWS = 5000
LONGEST_NUMBER = 10
LONGEST_CLASS_NAME = 40


class UnreadableListError(Exception):
    """Its text is one sentence for the teacher, in the current language."""


@dataclass(frozen=True)
class ListedPupil:
    name: str
    number: str | None = None
    class_name: str | None = None


@dataclass(frozen=True)
class SkippedRow:
    """`text` is enough to recognise it by, and never an identity number."""

    line: int
    text: str
    reason: str


@dataclass(frozen=True)
class Reading:
    """An ambiguous list has several, each with the `meaning` that the teacher chooses it by."""

    pupils: tuple[ListedPupil, ...]
    skipped: tuple[SkippedRow, ...] = ()
    meaning: str = ""
