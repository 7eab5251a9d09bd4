import gzip
import json
import re
from urllib.parse import urljoin

import pytest
from django.conf import settings
from django.templatetags.static import static

from hosting.logos import name_for
from mangala_site.assets.modules import modules_of
from mangala_site.offline import pack
from mangala_site.offline.puzzles import kept_puzzles
from moderation.models import Notice
from players.models import BotProfile
from puzzles.words import THEMES
from tests.classes.scripted import FIRST_NAME, ScriptedClass
from tests.hosting.choices import choose, png

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _forget_packs():
    pack._make.cache_clear()


def pages_of(answer):
    return {address: html for addresses, html in answer.json()["pages"] for address in addresses}


def test_it_has_every_file_that_its_pages_and_scripts_name(client):
    answer = client.get("/offline/files/", headers={"accept-language": "tr"})
    files, pages = answer.json()["files"], pages_of(answer)
    assert [*pages][-1] == "/offline/"
    named = set()
    for html in pages.values():
        assert '<html lang="tr">' in html
        named |= set(re.findall(r'"(/static/[^"#]+\.(?:js|css|svg))', html))
    for address, (_, text) in files.items():
        found = re.findall(r'(?:from|import\(|new URL\(|url\()["`](\.[^"`#]+)', text)
        named |= {urljoin(address, each) for each in found}
    local = files[static("js-tr/pages/local.js")][1]
    assert re.search(r"`(/pieces.svg[^#]*)", local)[1] in files
    assert {static("worker/bot.js"), static("older/stand_ins.css")} <= {*files}
    assert named - {*files} == {static("img/icon-192.png")}  # only a notification shows it
    late = {"js-tr/pages/searching.js", "js-tr/offline/delivery.js", "img/grain.svg"}
    assert {*map(static, late)} <= named


def test_a_class_shares_one_small_pack_that_is_nobodys(client, django_assert_max_num_queries):
    Notice.objects.create(text_en="Closed on Friday", text_tr="Cuma kapalı")
    options = {"headers": {"accept-encoding": "gzip"}}
    first = ScriptedClass().tablet().get("/offline/files/", **options)
    with django_assert_max_num_queries(5):
        second = client.get("/offline/files/", **options)
    assert first.content == second.content
    assert len(first.content) < 300_000
    assert first["Mangala-Edition"].startswith(settings.RELEASE)
    text = str(json.loads(gzip.decompress(first.content))["pages"])
    assert not re.search(f"{FIRST_NAME}|data-pupil|data-member|Closed on Friday|testserver", text)


def test_it_follows_the_hosts_name_and_logo_and_the_bots_names(client):
    assert client.get("/offline/files/").json()["linked"] == []
    choose(name="Kuyu Kulübü", logo=png(), logo_name=name_for(png()))
    BotProfile.objects.filter(pk="easy").update(name_en="Pamuk")
    answer = client.get("/offline/files/")
    (logo,) = answer.json()["linked"]
    assert all(each in pages_of(answer)["/"] for each in ("Kuyu Kulübü", "Pamuk", logo))


def test_the_kept_puzzles_span_the_ratings_and_the_themes():
    puzzles = kept_puzzles()
    assert len({each.id for each in puzzles}) >= 200
    assert {theme for each in puzzles for theme in each.themes} == {*THEMES}
    assert sum(each.rating < 800 for each in puzzles) > 30 < sum(e.rating > 1500 for e in puzzles)


@pytest.mark.parametrize("page", ["game", "bot_game", "chess"])
def test_a_game_page_loads_none_of_it(page):
    assert [name for name in modules_of(f"js/pages/{page}.js") if "offline" in name] == []
