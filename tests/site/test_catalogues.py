"""Every page gets the translations that its scripts use, and a game none of training's."""

import json
import re

import pytest

from mangala_site.tags import modules_of, page_script
from tests.commands import ROOT

CALL = re.compile(r'gettext\(\s*"([^"\\]+)"')


def texts_of(client, query):
    script = client.get(f"/catalogue/any/tr.js{query}").text
    return set(json.loads(re.search(r"(?s)const newcatalog = (\{.*?\n *\});", script)[1]))


@pytest.mark.django_db
def test_each_page_has_the_texts_of_its_scripts(client):
    common, training = texts_of(client, ""), texts_of(client, "?training")
    assert "Opening explorer" in training - common
    assert "?training" not in page_script("bot_game") + page_script("learn")
    for page in (ROOT / "static/js/pages").glob("*.js"):
        loaded = common | (training if "?training" in page_script(page.stem) else set())
        sources = (
            (ROOT / "static" / name).read_text() for name in modules_of(f"js/pages/{page.name}")
        )
        assert {text for source in sources for text in CALL.findall(source)} <= loaded, page.name
