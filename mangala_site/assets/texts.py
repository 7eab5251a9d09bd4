"""Puts a language's texts into a script, so a page gets only its own, and in one language."""

import json
import re
from functools import cache

from django.utils.translation.trans_real import DjangoTranslation

_TEXT = r'("(?:[^"\\\n]|\\.)*")'
_CALL = re.compile(rf"\bgettext\(\s*{_TEXT}|\bngettext\(\s*{_TEXT},\s*{_TEXT}")


@cache
def _catalogue(language: str) -> DjangoTranslation:
    return DjangoTranslation(language, domain="djangojs")


def translated(script: str, language: str) -> str:
    """A plural gets its forms for one and for two, as static/js/site/i18n.js expects."""
    catalogue = _catalogue(language)

    def call(found: re.Match[str]) -> str:
        texts = [json.loads(each) for each in found.groups() if each]
        if len(texts) == 1:
            return f"gettext({json.dumps(catalogue.gettext(texts[0]), ensure_ascii=False)}"
        forms = (catalogue.ngettext(texts[0], texts[1], count) for count in (1, 2))
        return f"ngettext({', '.join(json.dumps(each, ensure_ascii=False) for each in forms)}"

    return _CALL.sub(call, script)
