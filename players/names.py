"""What may be a member's name, and when two names are the same."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

SHORTEST, LONGEST = 2, 20

# Latin letters only: other alphabets have look-alikes of them, to pose as somebody with.
_LETTER = "A-Za-zÀ-ÖØ-öø-ſƏə"
_ALLOWED = re.compile(f"[{_LETTER}0-9][{_LETTER}0-9 _.'-]*")
_LOOK_ALIKES = str.maketrans("01lł345678øŧđħ", "oiiieasgtbotdh")
_LEVELS = "easy|medium|hard|perfect|kolay|orta|zor|kusursuz"
_RESERVED_WORDS = "bot|admin"
_RESERVED_NAMES = (
    f".*(guest|misafir|moderator|yonetici|yonetim).*|admin.*|bot({_LEVELS})?|({_LEVELS})bot.*"
    "|mangala(team|staff|ekibi)?|anonymous|anonim"
)


def tidy(name: str) -> str:
    """The name as it is shown: one Unicode form, and no stray spaces."""
    composed = unicodedata.normalize("NFKC", name).replace("i\u0307", "i").replace("’", "'")
    return " ".join(composed.split())


def fold(name: str) -> str:
    """The key that names are compared by. `casefold` alone tells İpek from ipek."""
    undotted = re.sub("[İIı]", "i", tidy(name))
    return undotted.casefold().replace(" ", "")


def typed_plainly(text: str) -> str:
    """A pattern for part of a key, so that "Ayse" finds Ayşe from a keyboard that has no ş."""
    accented = dict(zip("cgosu", "çğöşü", strict=True))
    return "".join(
        f"[{letter}{accented[letter]}]" if letter in accented else re.escape(letter)
        for letter in fold(text)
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
    if not _ALLOWED.fullmatch(name):
        raise ValidationError(
            _("Start with a letter or a digit, then use letters, digits, spaces and _ . ' - only."),
            "characters",
        )
    # Compared with their accents, since Şen is a name and "Sen" is how a page says "You".
    if fold(name) in ("you", "sen") or _poses(name):
        raise reserved_name()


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
    bare = unicodedata.normalize("NFKD", fold(text)).translate(_LOOK_ALIKES)
    return re.sub("[^a-z0-9]", "", bare).replace("rn", "m")
