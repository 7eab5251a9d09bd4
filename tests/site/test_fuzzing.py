"""Every route, the admin's too, with the forms and links that its pages offer, slightly broken."""

import random
import re
from collections import Counter
from html.parser import HTMLParser
from http.cookies import SimpleCookie
from itertools import product
from urllib.parse import parse_qsl, quote, urlencode, urljoin, urlsplit

import pytest
from django.apps import apps
from django.conf import settings as django_settings
from django.core.cache.backends.dummy import DummyCache
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize

from classes.models import Classroom
from games.models import Game
from players.models import Player
from puzzles.shipped import by_rating
from tests import fuzzing
from tests.members import PASSWORD
from tests.site import filling
from tournaments.models import Pairing, Tournament

TRIES = 8
# An event's forms are offered once for each of its stages.
TRIES_IN_AN_EVENT = 3
OWN_PAGES = ("/tournaments/", "/classes/")


class Offers(HTMLParser):
    """The requests that a page leads to: (method, path) and each field's possible values."""

    def __init__(self, path, html):
        super().__init__()
        self.path, self.found, self._fields, self._select = path, [], {}, ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = {name: value or "" for name, value in attributes}
        name = attributes.get("name")
        if tag == "form" or (tag == "a" and "?" in attributes.get("href", "")):
            url = urlsplit(urljoin(self.path, attributes.get("action") or attributes.get("href")))
            fields = {key: [value] for key, value in parse_qsl(url.query)}
            self.found.append((attributes.get("method", "get").upper(), url.path, fields))
            self._fields = fields if tag == "form" else self._fields
        elif tag == "select":
            self._select = name
        elif tag == "option":
            self._fields.setdefault(self._select, []).append(attributes.get("value", ""))
        elif name and tag in ("input", "textarea", "button"):
            typed = PASSWORD if attributes.get("type") == "password" else "Deniz"
            self._fields.setdefault(name, []).append(attributes.get("value") or typed)


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        regex = prefix + pattern.pattern.regex.pattern.removeprefix("^")
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, regex)
        else:
            yield regex


def paths_of(chance, regex, words):
    """Addresses that match a route: a few that name real things, and one that is odd."""
    template, names = normalize(regex)[0]
    if named := re.match(r"admin/(\w+)/(\w+)/\(", regex):
        keys = apps.get_model(*named.groups())._base_manager.values_list("pk", flat=True)
        words = [*map(str, keys)] or words
    fillings = product(words, repeat=len(names))
    candidates = (template % dict(zip(names, values, strict=True)) for values in fillings)
    fitting = list(dict.fromkeys(path for path in candidates if re.match(regex, path)))
    odd = template % {name: chance.choice(fuzzing.TEXTS) for name in names}
    chosen = chance.sample(fitting, min(1 if named else 8, len(fitting)))
    return [f"/{quote(path)}" for path in dict.fromkeys([*fitting[:1], *chosen, odd])]


def paths_in_events(regex):
    """For each event, with one of its own entrants and boards."""
    template, paths = normalize(regex)[0][0], []
    for event in Tournament.objects.order_by("pk"):
        board = Pairing.objects.filter(round__tournament=event).order_by("pk").first()
        parts = {"key": event.code, "entrant_id": event.entrants.earliest("order").pk}
        parts |= {"pairing_id": board.pk if board else 1, "what": "standings", "name": "pause"}
        paths.append(f"/{template % parts}")
    return paths


def paths_in_classes(regex):
    """For each class, with one of its own pupils."""
    template = normalize(regex)[0][0]
    parts = (
        {"class_id": each.pk, "pupil_id": each.pupils.earliest("pk").pk, "name": "pause"}
        for each in Classroom.objects.order_by("archived")
    )
    return [f"/{template % each}" for each in parts]


def names_in_source():
    """Fields that the code reads and no page may be offering just now."""
    read = re.compile(r'(?:(?:GET|POST)(?:\.get\w*\(|\[)|number_in\(request, )"(\w+)"')
    ours = [app for app in apps.get_app_configs() if "site-packages" not in app.path]
    root = django_settings.ASSET_DIR
    sources = (path.read_text() for app in ours for path in (root / app.name).rglob("*.py"))
    return sorted({name for source in sources for name in read.findall(source)} | {"q", "p", "o"})


class Visitor:
    def __init__(self, player, chance):
        self.chance, self.statuses, self.extras = chance, Counter(), names_in_source()
        self.client, self.accepted = Client(), set()
        if player:
            self.client.force_login(player)

    def request(self, method, path, fields=()):
        """Each one is undone, so that signing out or a ban does not shield the later ones."""
        cookies = {name: cookie.value for name, cookie in self.client.cookies.items()}
        text = urlencode(fields)
        with transaction.atomic():
            try:
                response = self.client.generic(
                    method,
                    f"{path}?{text}" if method == "GET" else path,
                    "" if method == "GET" else text,
                    "application/x-www-form-urlencoded",
                    headers={"Accept-Language": self.chance.choice(["en", "tr"])},
                )
                body = response.getvalue() if not getattr(response, "is_async", False) else b""
            except Exception as error:
                raise AssertionError(f"{method} {path} {text[:500]}") from error
            transaction.set_rollback(True)
        self.client.cookies = SimpleCookie(cookies)
        assert response.status_code < 500, f"{method} {path} {text[:500]}"
        self.statuses[method, response.status_code] += 1
        if method == "POST" and response.get("Location", "").startswith(OWN_PAGES):
            self.accepted.add(response.resolver_match.url_name)
        return body.decode() if "html" in response.get("Content-Type", "") else ""

    def broken(self, fields):
        sent = [(name, self.chance.choice(values)) for name, values in fields.items()]
        sent.append((self.chance.choice(self.extras), "1"))
        for place in self.chance.sample(
            range(len(sent)), min(len(sent), self.chance.randint(1, 2))
        ):
            name, value = sent[place]
            sent[place] = (name, fuzzing.mutated(self.chance, value))
        return sent[1:] if self.chance.random() < 0.1 else sent


@pytest.mark.django_db
@pytest.mark.parametrize("role", ["stranger", "member", "pupil", "administrator"])
@pytest.mark.slow
def test_no_request_fails_on_the_server(role, monkeypatch):
    # A limit that is reached would shield the code behind it.
    monkeypatch.setattr("live.limits.cache", DummyCache("", {}))
    filling.fill()
    chance, player = random.Random(f"{fuzzing.SEED} {role}"), Player.objects.get(name="Işık")
    if role == "administrator":
        Player.objects.filter(pk=player.pk).update(is_staff=True, is_superuser=True)
    classroom = Classroom.objects.get(archived=False)
    if role == "pupil":
        player = classroom.pupils.earliest("pk").player
    visitor = Visitor(None if role == "stranger" else player, chance)
    games = list(Game.objects.order_by("created_at", "kind", "status").values_list("pk", flat=True))
    words = [str(player.pk), *games, str(player.pk + 1), "1", "tr", "games", "chess"]
    words.append(by_rating()[0].id)

    offers = {}
    for regex in routes():
        if ("admin/" in regex) != (role == "administrator") and "login" not in regex:
            continue
        paths = paths_in_events(regex) if "<key>" in regex else []
        paths += paths_in_classes(regex) if "<class_id>" in regex else []
        paths += [f"/join/{classroom.door_code}/"] if regex.startswith("join/(") else []
        for path in paths + paths_of(chance, regex, words):
            for method, target, fields in Offers(path, visitor.request("GET", path)).found:
                # A form does something else at each stage of an event.
                event = (
                    re.match(r"/(tournaments|join)/\w{6}/", target) if method == "POST" else None
                )
                kind = (method, event and event[0], re.sub(r"\w*\d\w*", "", target), *fields)
                offers.setdefault(kind, (method, target, fields))
            for method in ("GET", "POST"):
                visitor.request(method, path, visitor.broken({}))
    for (_, event, *_), (method, path, fields) in offers.items():
        for _ in range(TRIES_IN_AN_EVENT if event else TRIES):
            visitor.request(method, path, visitor.broken(fields))
    # It got past the doors, and some of its forms were accepted.
    assert min(visitor.statuses["GET", 200], visitor.statuses["POST", 302]) > 15, visitor.statuses
    assert [name in visitor.accepted for name in ("organise", "teach")] == [role == "member"] * 2
