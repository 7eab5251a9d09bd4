"""How a plain text becomes a page."""

import re
from dataclasses import dataclass
from itertools import groupby


@dataclass
class Section:
    heading: str
    # Each is a list's items, or one paragraph's lines.
    blocks: list[tuple[bool, list[str]]]


def sections_of(text: str) -> list[Section]:
    """A line that starts with `#` is a heading, and one that starts with `-` an item."""
    sections = [Section("", [])]
    for kind, group in groupby(map(str.strip, text.splitlines()), _kind_of):
        lines = [re.sub(r"^(#+|[-*•]\s)\s*", "", line) for line in group]
        if kind == "heading":
            sections += [Section(line, []) for line in lines]
        elif kind:
            sections[-1].blocks.append((kind == "item", lines))
    return [section for section in sections if section.heading or section.blocks]


def _kind_of(line: str) -> str:
    if line.startswith("#"):
        return "heading"
    return "item" if re.match(r"[-*•]\s", line) else line and "words"


def items(*lines: str) -> str:
    return "\n".join(f"- {line}" for line in lines)
