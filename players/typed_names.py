"""Real names as teachers type and paste them, and the words that lists put around them."""

import re
import unicodedata
from functools import lru_cache

from django.utils.translation import get_language

from players import letters, names

LONGEST_NAME = 60

# Headings, as `plain_key` spells them.
NAME_HEADINGS = (
    "(ogrenci(nin)?|oyuncu|sporcu)?(adi?(ve)?soyadi?|adi?|isim(soyisim)?|ismi)"
    "|(full|first|player|pupil|student)?names?|oyuncu(lar)?|ogrenci(ler)?|isimler|players?"
)
SURNAME_HEADINGS = "soyadi?|soyisim|surname|(last|family)name"
SCHOOL_HEADINGS = "okulu?(adi)?|kurumu?|kulu[pb]u?|school(name)?|club"
CLASS_HEADINGS = "sinifi?(sube(si)?)?|sube(si)?|class"
# As `spelt_plainly` spells them.
TITLE_WORDS = r"\b(liste(si)?|turnuva(si)?|katilimcilar(i)?|list|tournament|entrants)\b|:$"
NUMBERING = re.compile(r"^(\d+\s*[.):\-–]\s*|\d+\s+|[-–•*·]\s*)+")
LETTER = re.compile(r"[^\W\d]")
_TURKISH_LETTER = re.compile("[çğıöşüÇĞİÖŞÜ]")
_ALPHABET = "abcçdefgğhıijklmnoöpqrsştuüvwxyz"
_IN_ORDER = str.maketrans({letter: chr(0x100 + at) for at, letter in enumerate(_ALPHABET)})


def tidy(text: str) -> str:
    """Without what can't be seen, which could also turn the rest of a line around."""
    spaced = " ".join(text.split())
    if not spaced.isprintable():
        spaced = "".join(each for each in spaced if unicodedata.category(each)[0] != "C")
    return names.tidy(spaced)


def plain_key(text: str) -> str:
    """The same for Ayşe Işık, AYSE ISIK and ayşeışık."""
    return "".join(filter(str.isalnum, spelt_plainly(text)))


def spelt_plainly(text: str) -> str:
    return "".join(map(_plain_letter, names.tidy(text)))


# A school's list has a million letters, and few different ones.
@lru_cache(maxsize=1024)
def _plain_letter(letter: str) -> str:
    return letter if letter == " " else "".join(map(letters.plain, names.fold(letter)))


def alphabetical(text: object) -> str:
    """As a Turkish class list is ordered."""
    return str(text).replace("I", "ı").replace("İ", "i").lower().translate(_IN_ORDER)


def is_turkish(text: str, *, rows: int) -> bool:
    """A few Turkish names have one of its letters among them. A single one may not."""
    return bool(_TURKISH_LETTER.search(text)) or (rows == 1 and get_language() == "tr")


def capitalised(name: str, turkish: bool) -> str:
    """IŞIL and ışıl become Işıl. Python's own casing loses the dots of Turkish."""
    if not (name.isupper() or name.islower()):
        return name
    if not turkish:
        return name.title()
    lower = name.replace("I", "ı").replace("İ", "i").lower()
    return re.sub(r"(?<![^\s.-])\w", lambda first: first[0].replace("i", "İ").upper(), lower)


def numbered(name: str, namesake: int) -> str:
    return name if namesake == 1 else f"{name} ({namesake})"
