import re

import pytest
from django.urls import get_resolver

from mangala_site.navigation import GROUPS

pytestmark = pytest.mark.django_db


def part(page, opening, closing):
    return page.text.split(opening)[1].split(closing)[0]


def groups(page):
    return part(page, '<nav class="site-nav"', "</nav>")


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", ["Play", "Learn", "Games", "Watch", "More"]),
        ("tr", ["Oyna", "Öğren", "Oyunlar", "İzle", "Menü"]),
    ],
)
def test_every_group_is_worded(client, language, words):
    for path in ("/", "/nowhere/"):
        page = client.get(path, headers={"accept-language": language})
        assert re.findall('"label">(.*?)<', groups(page)) == words


@pytest.mark.parametrize(
    ("path", "marked"),
    [
        ("/", [("/", "page")]),
        ("/learn/", [("/learn/", "page")]),
        ("/rules/", [("/learn/", "true")]),
        ("/history/", [("/games/", "true")]),
        ("/watch/", [("/watch/", "page")]),
        ("/sign-in/", []),
        ("/nowhere/", []),
    ],
)
def test_group_that_holds_the_page_is_marked(client, path, marked):
    assert re.findall(r'href="(\S+)" aria-current="(\w+)"', groups(client.get(path))) == marked


def test_groups_name_only_routes_that_exist():
    routes = {route for group in GROUPS.values() for route in group}
    assert routes <= set(get_resolver().reverse_dict)


def test_more_leads_to_pages_that_open_for_a_stranger_and_for_a_guest(client):
    def places():
        found = re.findall('href="([^"#]+)"', part(client.get("/"), 'id="more"', "</dialog>"))
        assert [client.get(path).status_code for path in found] == [200] * len(found)
        return set(found)

    assert places() >= {"/learn/", "/rules/", "/history/", "/sign-in/?next=/"}
    client.post("/play/friend/")
    assert "/account/" in places()
