import json
import re

import pytest
from django.conf import settings
from django.utils.translation.trans_real import DjangoTranslation

from mangala_site.assets.modules import module, module_names
from mangala_site.assets.texts import translated
from scripts.messages import read_catalogue
from tests.javascript import node

MESSAGES = [message for message in read_catalogue("djangojs") if message.id]


def test_texts_are_replaced_where_they_are_asked_for():
    script = (
        'gettext(\n  "Your turn"); ngettext("%(count)s game", "%(count)s games", n); "Your turn"'
    )
    assert translated(script, "tr") == (
        'gettext("Sıra sende"); ngettext("%(count)s oyun", "%(count)s oyun", n); "Your turn"'
    )
    assert translated(script, "en") == script.replace("\n  ", "")


def test_every_text_of_the_catalogue_reaches_a_script():
    scripts = "".join(translated(module(name).body, "tr") for name in module_names())
    forms = [each.string if each.pluralizable else [each.string] for each in MESSAGES]
    texts = {json.dumps(text, ensure_ascii=False) for each in forms for text in each}
    assert [text for text in texts if text not in scripts] == []


def test_every_call_has_its_text_written_out():
    others = (name for name in module_names() if name != "js/site/i18n.js")
    computed = re.compile(r'gettext\b(?!\(\s*"(?:[^"\\]|\\.)*"\s*[,)])')
    assert [name for name in others if computed.search(module(name).body)] == []


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_one_and_many_are_all_the_forms_that_a_language_needs(language):
    catalogue, counts = DjangoTranslation(language, domain="djangojs"), [0, 1, 2, 5, 11, 21, 100]
    plurals = [each.id for each in MESSAGES if each.pluralizable]
    calls = ", ".join(f"ngettext({json.dumps(a)}, {json.dumps(b)}, count)" for a, b in plurals)
    function = f"({{ ngettext }}, all) => all.map((count) => [{translated(calls, language)}])"
    expected = [
        [
            re.sub(r"%\(\w+\)s", "undefined", text.replace("%(count)s", str(count)))
            for text in (catalogue.ngettext(*each, count) for each in plurals)
        ]
        for count in counts
    ]
    assert node.run("site/i18n.js", function, counts) == expected
