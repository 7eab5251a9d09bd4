"""What one cell holds: a name, a school number, a class, or something that is never kept."""

import re
import unicodedata

from classes.lists.readings import LONGEST_CLASS_NAME, LONGEST_NUMBER
from players.typed_names import LETTER, LONGEST_NAME, NUMBERING, capitalised, plain_key

MOST_WORDS = 7

# Identity and phone numbers, however they are spaced; dates; email addresses.
_PRIVATE = re.compile(
    r"(?<!\d)(?!20\d\d ?[-–/] ?20\d\d(?!\d))\d(?:[ .,()/-]{0,2}\d){6,}"
    r"|\d\d?[./-]\d\d?[./-]\d\d|\d\d? [^\W\d]+,? \d{4}|(?<!\S)[^\s@]+@\S+"
)
_SEX = re.compile("kiz|erkek|kadin|(fe)?male|girl|boy|[kefm]")
_NO_VALUE = re.compile("na|nan|null|none|yok|true|false|evet|hayir|yes|ref|value")
_PICTURES = ("So", "Sk")
_REMARK = re.compile(r"\([^()]*\)?|\[[^\[\]]*\]?")
_NAME = re.compile(r"[^\W\d_](?:[^\W_]|[ .'·\u0300-\u036f-])*")
_CLASS = re.compile(
    r"(?<![\w./-])(1[0-2]|0?[1-9])(?:\.? ?s[ıi]n[ıi]f[ıi]?)? ?[/.\\_–-]? ?([^\W\d_])(?![\w']|\.\w)"
    r"|\b(ana|haz[ıi]rl[ıi]k) ?s[ıi]n[ıi]f[ıi]? ?/ ?([^\W\d_])\b",
    re.IGNORECASE,
)


def as_name(text: str) -> str | None:
    """Without numbering, remarks and emoji. Its length is not checked."""
    text = "".join(c for c in text if c != "\ufe0f" and unicodedata.category(c) not in _PICTURES)
    name = " ".join(_REMARK.sub(" ", NUMBERING.sub("", text.strip())).split()).strip(" ,;*\"'")
    if name.count(",") == 1:
        surname, given = name.split(",")
        name = f"{given.strip()} {surname.strip()}"
    if not _NAME.fullmatch(name) or name.count(" ") >= MOST_WORDS:
        return None
    if re.search(r"\d{5}", name) or _PRIVATE.search(name) or _NO_VALUE.fullmatch(plain_key(name)):
        return None
    return name


def recased(name: str, turkish: bool) -> str:
    """Word by word, for Ali YILMAZ. In Anna van Dijk, the small letters are meant."""
    if name.islower():
        return capitalised(name, turkish)
    return " ".join(capitalised(w, turkish) if w.isupper() else w for w in name.split())


def is_sex(text: str) -> bool:
    return bool(_SEX.fullmatch(plain_key(text)))


def as_number(text: str) -> str | None:
    """As digits, however a spreadsheet dressed them. Never an identity or mobile number."""
    number = re.sub(r"[.,]0{1,2}$|[.)]$", "", text.strip("'=\"#+"))
    if re.fullmatch(r"\d{1,3}[., ']\d{3}", number):
        number = re.sub(r"\D", "", number)
    # A longer one in this form has lost digits.
    if re.fullmatch(r"\d[.,]\d+[Ee]\+?0?[0-3]", number):
        number = f"{float(number.replace(',', '.')):g}"
    is_number = re.fullmatch(r"[A-Za-z]{0,3}-?\d+|\d+[/-]\d+", number, re.ASCII)
    if not is_number or len(number) > LONGEST_NUMBER or re.fullmatch(r"5\d{9}", number):
        return None
    return number


def as_class(text: str) -> str | None:
    """4/A, if the cell is that and no more."""
    return class_in(text) if _CLASS.fullmatch(text) else None


def class_in(text: str) -> str | None:
    """The one class that a title names. 10/I and 10/İ differ."""
    found = {
        f"{int(year) if year else capitalised(word, True)}/{capitalised(letter or other, True)}"
        for year, letter, word, other in _CLASS.findall(text)
    }
    return found.pop() if len(found) == 1 else None


def as_class_name(text: str) -> str | None:
    """Under a heading that says so, a class may be called anything."""
    text = re.sub(r"^(\d+)[.,]0+\b", r"\1", text)
    return class_in(text) or (None if _PRIVATE.search(text) else text[:LONGEST_CLASS_NAME] or None)


def shown(text: str) -> str:
    """What may be quoted. After a colon or in brackets there is often someone's name."""
    label = re.split(r"(?<=:)|[(\[]", text)[0]
    words = [word for word in _PRIVATE.sub("…", label).split() if len(word) < 3 or not is_sex(word)]
    quote = " ".join(words)
    return quote if len(quote) <= 2 * LONGEST_NAME else f"{quote[: 2 * LONGEST_NAME]}…"


def has_words(text: str) -> bool:
    return bool(LETTER.search(text))
