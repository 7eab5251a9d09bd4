"""Which rows are headings, titles and totals, by their words."""

import re
from enum import Enum, auto

from classes.lists.cells import as_class, as_name, class_in, has_words
from classes.lists.sheets import Fault, FaultError, Row
from players import typed_names
from players.typed_names import plain_key, spelt_plainly


class Role(Enum):
    NAME = auto()
    SURNAME = auto()
    SURNAME_AND_NAME = auto()
    NUMBER = auto()
    # "No" stands over school numbers and over 1, 2, 3 alike.
    SOME_NUMBER = auto()
    CLASS = auto()
    PARENT = auto()
    OTHER = auto()


_WHOSE = "(ogrenci(nin)?|cocugun|(student|pupil|child)s?)?"
_PARENT = "veli(si|nin)?|anne(si|nin)?|baba(si|nin)?|(parent|guardian|mother|father)s?"
_NUMBER = "(no|nosu|nr|num|numara(si)?|number)"
# As `plain_key` spells them. The first that matches counts.
_WORDS = {
    Role.SURNAME_AND_NAME: f"{_WHOSE}(soyadi?(ve)?adi?|surname(and)?(first)?name)",
    Role.SURNAME: f"{_WHOSE}({typed_names.SURNAME_HEADINGS}|soyismi)",
    Role.NAME: f"{_WHOSE}({typed_names.NAME_HEADINGS}|(given|fore)names?|name(and)?surname"
    "|isimvesoyisim|ismisoyismi)|pupils?|students?",
    Role.SOME_NUMBER: "no|nr|id",
    Role.NUMBER: f"{_WHOSE}(okul|ogr|school|roll)?{_NUMBER}|(student|pupil|school)id",
    Role.CLASS: f"{_WHOSE}({typed_names.CLASS_HEADINGS}|sinifadi|classname|grade|section)",
    Role.PARENT: f"({_PARENT})((adi?)?(soyadi?)?|ismi|\\w*(name|phone)|(tel|bilgi)\\w*)",
    Role.OTHER: f"s(ira)?{_NUMBER}|sira|sn|(tc|tckimlik|kimlik){_NUMBER}?|tckn"
    "|cinsiyeti?|sex|gender"
    "|dogum(tarihi|yeri|yili)|(dateof)?birth(date|day)?|(cep)?tel(efon|efonu)?(no)?|phone"
    "|e(posta|mail)|adresi?|address|pansiyon(durumu?)?|aciklama|not(lar|u)?|notes?|puani?|yasi?"
    f"|age|imza|(sinif)?ogretmeni?|teacher|{typed_names.SCHOOL_HEADINGS}",
}
_HEADING = re.compile("|".join(f"(?P<{role.name}>{words})" for role, words in _WORDS.items()))
# Copied from a PDF, all the headings are in one cell.
_RUN_TOGETHER = re.compile(
    f"(s(ira)?no|sira)?({_WHOSE}(okul)?{_NUMBER})?{_WHOSE}(adi?soyadi?|name)({_NUMBER}|cinsiyet.*)?"
)
# These can also be what a column says of each pupil.
_ALSO_A_VALUE = re.compile("ogrenci|oyuncu|student|pupil|player")
_TOTAL = re.compile(
    r"^(genel |ara |grand |sub)?(toplam|total|sum|count|ortalama|average)\b|\b(sayisi|mevcudu?)\b"
    r"|^mevcut\b|^\d+ (ogrenci|kisi|pupils|students|rows)\W*$"
)
_LABEL = re.compile(
    r"^[^(\[]*:|\b(sinif|sube|okul|rehber|danisman) (ogretmen|baskan|mudur|anne|temsilci)"
    r"|\b(teacher|mudur yardimcisi)\b"
)
_TITLE = re.compile(
    typed_names.TITLE_WORDS + r"|\b(sinifi?|subesi|\w*okulu|class)\b"
    r"|\b(kulubu|lisesi|koleji|mudurlugu|valiligi|kaymakamligi|bakanligi"
    r"|ogrencileri?|ogretmeni|(egitim|ogretim) yili|donemi?|yoklama|mangala|raporu?|sayfa|grubu"
    r"|school|club|roster|register|report|exported|generated|page|pupils|students|grade)\b"
    r"|^t\.? ?c\.?$|\b20\d\d ?[-–/] ?20\d\d\b|^oog\d|^#"
)
NAMES = (Role.NAME, Role.SURNAME_AND_NAME)


def role_of(text: str) -> Role | None:
    if len(text) > typed_names.LONGEST_NAME:
        return None
    found = _HEADING.fullmatch(plain_key(re.sub(r"\(.*\)", "", text)))
    return Role[found.lastgroup] if found and found.lastgroup else None


def roles_in(row: Row, *, is_first: bool) -> dict[int, Role] | None:
    """None unless the row is one of headings."""
    if len(row.cells) == 1 and _RUN_TOGETHER.fullmatch(plain_key(*row.cells.values())):
        return dict.fromkeys(row.cells, Role.NAME)
    roles = {at: role for at, text in row.cells.items() if (role := role_of(text))}
    # Veli and Anne are also first names, and "Okul:" is a label.
    sure = [
        role
        for at, role in roles.items()
        if (role in NAMES or not row.cells[at].endswith(":"))
        and not re.fullmatch(_PARENT, key := plain_key(row.cells[at]))
        and (is_first or len(row.cells) == 1 or not _ALSO_A_VALUE.fullmatch(key))
    ]
    if any(role in NAMES for role in sure):
        return roles
    if any(text[0].isdigit() for text in row.cells.values()):
        return None
    return roles if len(sure) > 1 or (is_first and Role.PARENT in sure) else None


def of_pupil(roles: dict[int, Role], row: Row, above: Row | None) -> dict[int, Role]:
    """Leaves one name and one surname. A heading such as Veli may span several others."""
    groups = above.cells if above and len(above.cells) > 1 else {}
    roles = dict(roles)
    for at in roles:
        group = max((start for start in groups if start <= at), default=None)
        if group is not None and role_of(groups[group]) is Role.PARENT:
            roles[at] = Role.PARENT
    names = [at for at, role in roles.items() if role in NAMES]
    keys = [plain_key(row.cells[at]) for at in names]
    if len(set(keys)) < len(keys):
        raise FaultError(Fault.SEVERAL_NAMES)
    # Of Öğrenci, Adı and Adı Soyadı, the last says most.
    best = max(names, key=lambda at: _fullness(plain_key(row.cells[at])), default=None)
    return roles | {at: Role.OTHER for at in names if at != best}


def _fullness(key: str) -> int:
    return 2 if re.search("soy|full|surname", key) else 0 if _ALSO_A_VALUE.fullmatch(key) else 1


def is_total(row: Row) -> bool:
    return bool(_TOTAL.search(spelt_plainly(first_words(row))))


def is_title(row: Row) -> bool:
    """A row that starts with a school or a class, and goes on to a name, is a pupil's."""
    first, *rest = [text for text in row.cells.values() if has_words(text)] or [""]
    if _LABEL.search(spelt_plainly(re.sub(r"^\d+ ?:", "", first))) and (
        first == next(iter(row.cells.values()))
    ):
        return True
    return sounds_like_title(first) and all(
        sounds_like_title(text) or not as_name(text) for text in rest
    )


def sounds_like_title(text: str) -> bool:
    return bool(as_class(text) or _TITLE.search(spelt_plainly(text.partition("(")[0])))


def class_of_title(row: Row) -> str | None:
    """Not from "Sınıf Başkanı: 7 A. Kaya", nor from a report's footer."""
    text = " ".join(row.cells.values())
    return class_in(re.split(r"(?i)(?:öğretmen[iİ]|başkan[ıI]) ?:", text)[0])


def first_words(row: Row) -> str:
    return next(filter(has_words, row.cells.values()), "")
