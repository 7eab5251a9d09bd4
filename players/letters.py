"""The Latin letters, and which of a to z each one reads as."""

import re
import unicodedata
from functools import cache

# Those whose Unicode name holds no letter of a to z, or a misleading one.
_SHAPES = dict(
    zip(
        "ðĸŋəǝɑɒɐɩɪǀꟾʊʋɣꭓꞵꞷƅƨƽʃƍƿʒꜱ",
        "dkneeaaaiiliuuyxbwbssfgpzs",
        strict=True,
    )
)
# Accents and strokes that the eye takes for more common ones.
_DOUBLES = dict(zip("șțǧǝɖ", "şţğəđ", strict=True))
_LAST_COMMON = "ſ"


def is_latin(character: str) -> bool:
    return character.isalpha() and unicodedata.name(character, "").startswith("LATIN ")


def plain(letter: str) -> str:
    """For a letter in lower case: ş and ꜱ are s. Any other character stays as it is."""
    if letter.isascii() or not is_latin(letter):
        return letter
    named = re.search(r"\b[A-Z]\b", unicodedata.name(letter))
    return _SHAPES.get(letter) or (named[0].lower() if named else letter)


def usual(letter: str) -> str:
    """The common letter that a rare one could pass for, in lower case.

    Stored usernames are made of what this returns, so its answers must never change.
    """
    if letter <= _LAST_COMMON or letter == "ə":
        return letter
    accented = unicodedata.decomposition(letter)
    return _DOUBLES.get(letter) or (letter if accented else plain(letter))


@cache
def variants(letter: str) -> str:
    """One of a to z, and every letter of a username that reads as it."""
    found = map(chr, [*range(0x260), *range(0x1E00, 0x1F00)])
    return "".join(each for each in found if plain(each) == letter and usual(each.lower()) == each)
