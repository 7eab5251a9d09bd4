"""Text that people paste, and text that peers send."""

import re
import unicodedata

_PASTED = re.compile(r"<?(?:lxmf(?:@|:(?://)?))?<?([0-9a-f]{32})>?")
_MARKS_A_LETTER = 2


def parse_address(pasted: str) -> str | None:
    """Takes capitals, spaces, `<…>` and `lxmf@…`."""
    # Copying from a page can bring invisible characters along.
    seen = (char for char in pasted if not char.isspace() and unicodedata.category(char) != "Cf")
    found = _PASTED.fullmatch("".join(seen).lower())
    return found[1] if found else None


def printable(text: str, longest: int) -> str:
    """One line, with nothing that could hide, reorder or overprint the text around it."""
    kept, marks = [], 0
    for char in unicodedata.normalize("NFC", text):
        category = unicodedata.category(char)
        if char.isspace():
            kept.append(" ")
        elif not category.startswith("C"):
            marks = marks + 1 if category.startswith("M") else 0
            if marks <= _MARKS_A_LETTER:
                kept.append(char)
    return " ".join("".join(kept).split())[:longest].rstrip()
