"""The site's own catalogue, read without Django."""

import gettext as catalogues
import os
from pathlib import Path

LANGUAGES = ("en", "tr")

_root = Path(__file__).resolve().parent.parent
# Where a wheel puts the catalogues, and where a checkout has them.
_FOLDERS = (_root / "mangala_site" / "_data" / "locale", _root / "locale")

_language = "en"
_catalogue = catalogues.NullTranslations()


def system_language() -> str:
    """In the order of precedence that GNU gettext uses."""
    names = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    wanted = next(filter(None, map(os.environ.get, names)), "")
    codes = (each[:2].lower() for each in wanted.split(":"))
    return next((code for code in codes if code in LANGUAGES), "en")


def speak(language: str) -> None:
    global _language, _catalogue
    folder = next(filter(Path.is_dir, _FOLDERS), None)
    _language = language
    _catalogue = catalogues.translation("django", folder, [language], fallback=True)


def spoken() -> str:
    return _language


def gettext(text: str, **values: object) -> str:
    return _catalogue.gettext(text) % values


def pgettext(context: str, text: str) -> str:
    return _catalogue.pgettext(context, text)


def ngettext(one: str, several: str, count: int) -> str:
    return _catalogue.ngettext(one, several, count) % {"count": count}
