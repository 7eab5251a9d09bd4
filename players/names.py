"""What may be a member's name, and when two names are the same."""

import re
import unicodedata
from typing import TYPE_CHECKING

from django.core.exceptions import ValidationError
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from players import letters

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

SHORTEST, LONGEST = 2, 20
# Longer than any key. A pattern for 20,000 letters would take seconds to compile.
_LONGEST_PATTERN = 65

_SIGNS = " _.'-"
# Some accents have no composed form, as in Yoruba's ọ̀. A pile of them would spill over the page.
_ACCENTS = "[\u0300-\u0331]"
_LOOK_ALIKES = str.maketrans("01l345678", "oiieasgtb")
_LEVELS = "easy|medium|hard|perfect|kolay|orta|zor|kusursuz"
_RESERVED_WORDS = "bot|admin"
_RESERVED_NAMES = (
    f".*(guest|misafir|moderator|yonetici|yonetim).*|admin.*|bot({_LEVELS})?|({_LEVELS})bot.*"
    "|mangala(team|staff|ekibi)?|anonymous|anonim"
)


def tidy(name: str) -> str:
    """The name as it is shown: one Unicode form, and no stray spaces."""
    composed = unicodedata.normalize("NFKC", name).replace("i\u0307", "i")
    return " ".join(re.sub("[’ʼʻʾ]", "'", composed).split())


def fold(name: str) -> str:
    """The key that names are compared by. `casefold` alone tells İpek from ipek."""
    undotted = re.sub("[İIı]", "i", tidy(name))
    return "".join(map(letters.usual, re.sub(f" |{_ACCENTS}", "", undotted.casefold())))


def typed_plainly(text: str) -> str:
    """A pattern for part of a key, so that "Ayse" finds Ayşe from a keyboard that has no ş."""
    return "".join(
        f"[{letters.variants(letter)}]" if "a" <= letter <= "z" else re.escape(letter)
        for letter in fold(text)[:_LONGEST_PATTERN]
    )


def digest(key: str) -> str:
    """Stands for a folded name wherever the name itself must not be kept."""
    return salted_hmac("name", key).hexdigest()


def tombstone(key: str) -> str:
    """The start of the username of a deleted account whose name is held until its ban ends."""
    return f"deleted:{digest(key)[:24]}:"


def validate_name(name: str) -> None:
    name = tidy(name)
    if not SHORTEST <= len(name) <= LONGEST:
        raise ValidationError(_("A name has 2 to 20 characters."), "length")
    _check_characters(name)
    # Compared with their accents, since Şen is a name and "Sen" is how a page says "You".
    if fold(name) in ("you", "sen") or _poses(name):
        raise reserved_name()


def _check_characters(name: str) -> None:
    """Latin letters only: other alphabets have look-alikes of them, to pose as somebody with."""
    # Catalan writes a raised dot after an l.
    bare = re.sub(rf"(?<=[^\W\d_]){_ACCENTS}{{1,2}}|(?<=[Ll])·", "", name)
    for character in bare:
        if letters.is_latin(character) or character in f"0123456789{_SIGNS}":
            continue
        if character.isalpha():
            text = _("“%(character)s” is not a Latin letter. Use letters like a, ç, é or ș.")
        else:
            text = _(
                "A name can't have “%(character)s”. Use Latin letters, digits, spaces and _ . ' -"
            )
        raise _refused(text, character)
    if name[0] in _SIGNS:
        raise _refused(_("Start with a letter or a digit, not with “%(character)s”."), name[0])


def _refused(text: "StrOrPromise", character: str) -> ValidationError:
    visible = unicodedata.category(character)[0] in "LNPS"
    shown = character if visible else f"U+{ord(character):04X}"
    return ValidationError(text, "characters", {"character": shown})


def reserved_name() -> ValidationError:
    return ValidationError(
        _("That name looks like a guest's, a bot's or a moderator's. Pick another."), "reserved"
    )


def _poses(name: str) -> bool:
    words = [_skeleton(word) for word in re.split(r"[ _.'-]+", name)]
    without_number = _skeleton(re.sub(r"[\d _.'-]+$", "", name))
    return any(re.fullmatch(_RESERVED_WORDS.replace("l", "i"), word) for word in words) or any(
        re.fullmatch(_RESERVED_NAMES.replace("l", "i"), whole)
        for whole in (_skeleton(name), without_number)
    )


def _skeleton(text: str) -> str:
    """Only what the eye would read: no accents or separators, and digits as their letters."""
    bare = "".join(map(letters.plain, fold(text))).translate(_LOOK_ALIKES)
    return re.sub("[^a-z0-9]", "", bare).replace("rn", "m")
