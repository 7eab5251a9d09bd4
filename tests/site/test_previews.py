import re

import pytest

from games import actions
from games.rules import RULES
from tests.commands import ROOT
from tests.hosting.choices import choose
from tests.members import member
from tests.scripted import T0

pytestmark = pytest.mark.django_db


def preview(client, path, **options):
    return dict(re.findall(r'"og:(\w+)" content="(.*?)"', client.get(path, **options).text))


def game_of(kind, **options):
    players = member("Ayla"), member("Deniz")
    return actions.start_game(players=players, kind=kind, now=T0, **options).get_absolute_url()


def test_pages_have_a_title_and_absolute_addresses_in_the_sites_language(client, settings):
    choose(language="tr", name_tr='"Bizim" Okul')
    home = preview(client, "/?from=chat")
    assert (home["title"], home["url"]) == ("&quot;Bizim&quot; Okul", "http://testserver/")
    settings.PUBLIC_URL = "https://mangala.example.org"
    lessons = preview(client, "/learn/", headers={"accept-language": "en"})
    assert lessons["title"] == "Learn Mangala in 3 minutes"
    assert lessons["image"].startswith("https://mangala.example.org/static/")


@pytest.mark.parametrize("rules", RULES)
def test_an_invitation_shows_its_game_and_not_its_sender(client, rules):
    game = actions.invite_friend(host=member("Ayla"), time_control=None, rules_key=rules, now=T0)
    shown = preview(client, game.get_absolute_url())
    assert shown["title"] == f"You are invited to play {game.title}"
    assert "Ayla" not in str(shown)
    picture = ROOT / "static/img/previews" / shown["image"].rpartition("/")[2]
    # Some apps show no larger one.
    assert (picture.stem, picture.stat().st_size < 300_000) == (game.slug, True)


@pytest.mark.parametrize(
    ("kind", "lists", "title"),
    [
        ("lobby", True, "Mangala: Ayla – Deniz"),
        ("lobby", False, "A game of Mangala"),
        ("friend", True, "A game of Mangala"),
    ],
)
def test_only_a_listed_game_names_its_players(client, kind, lists, title):
    choose(public_lists=lists)
    shown = preview(client, game_of(kind))
    assert shown.pop("title") == title
    assert "Ayla" not in str(shown)
