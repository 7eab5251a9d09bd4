"""Every route and feed of the site, searched for a pupil's real name."""

import json
import re
from itertools import product
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.cache.backends.dummy import DummyCache
from django.test import Client
from django.utils import timezone
from django.utils.regex_helper import normalize

from bots.actions import start_bot_game
from classes.actions.homework import set_puzzles
from games import actions as games
from games.models import Game
from mangala_site.consumers import FEEDS, SiteConsumer
from moderation.actions import report_opponent
from series.actions import ask_rematch
from tests.accounts.test_tokens import program, token_for
from tests.classes.scripted import (
    FIRST_NAME,
    SURNAME,
    ScriptedClass,
    act,
    begun,
    challenge,
    played_out,
    real_name,
    start_round,
    tend_boards,
)
from tests.downloads import text_of
from tests.members import browser_of, member, moderator
from tests.site.test_fuzzing import routes
from tests.tournaments.scripted import PRINTOUTS
from tournaments.actions import entering, organising
from tournaments.models import Pairing
from tournaments.names import Named

# Downloads are read on other connections.
pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def no_limits(monkeypatch):
    """One that is reached would hide the page behind it."""
    monkeypatch.setattr("live.limits.cache", DummyCache("", {}))


def school(names_outside):
    """Another class's teacher has met the pupils in every way, and helps run their tournament."""
    ours = ScriptedClass(3).allow(strangers="1", names_outside=names_outside).arrive()
    outsider, (first, second, third) = ScriptedClass(names=["Ece Ak"]).teacher, ours.players
    met = played_out(begun(first, outsider))
    act(report_opponent, met, outsider, category="other", details="Slow")
    finished = played_out(begun(first, second, "mangala.1"))
    for player in (first, second):
        act(ask_rematch, finished, player)
    shown = [met, finished, challenge(first, outsider), begun(second, outsider)]
    shown.append(games.invite_friend(host=third, time_control=None, now=timezone.now()))
    shown.append(start_bot_game(player=first, level="easy", time_control=None, now=timezone.now()))

    event = ours.start_tournament()
    facts = {"tournament_id": event.pk, "now": timezone.now()}
    entering.join(player_id=outsider.pk, named=Named(outsider.name), **facts)
    organising.invite_organiser(by=ours.teacher.pk, player_id=outsider.pk, **facts)
    organising.answer_invitation(by=outsider.pk, accept=True, **facts)
    organising.set_listed(listed=True, **facts)
    start_round(event)
    board = Pairing.objects.exclude(game=None).earliest("pk")
    act(games.resign, board.game, board.game.player0)
    tend_boards()
    homework = ours.call(set_puzzles, theme="", grade="easy", count=4, due=timezone.localdate())
    words = {
        "game_id": [each.pk for each in (*shown, board.game)],
        "player_id": [first.pk],
        "pupil_id": [first.pk],
        "class_id": [ours.id],
        "key": [event.code, event.public_key],
        "tournament_id": [event.pk],
        "entrant_id": [event.entrants.get(player=first).pk],
        "pairing_id": [board.pk],
        "puzzle_id": [homework.parts[0]],
        "position": ["4-4-4-4-4-4-0-4-4-4-4-4-4-0-s"],
        "moves": ["52"],
        "what": PRINTOUTS,
        "app_label": ["classes"],
        **{each: ["tr"] for each in ("stem", "extension", "release", "language", "name", "url")},
        **{each: [1] for each in ("token_id", "kept_id", "content_type_id", "object_id")},
    }
    return SimpleNamespace(ours=ours, outsider=outsider, event=event, words=words)


def addresses(words, wanted):
    """A route with a new kind of part fails here, until `school` has something to put in it."""
    for regex in filter(re.compile(wanted).search, routes()):
        template, names = normalize(regex)[0]
        known = words
        if named := re.match(r"admin/(\w+)/(\w+)/\(", regex):
            keys = apps.get_model(*named.groups())._base_manager.values_list("pk", flat=True)
            every = keys if "/change/" in regex else keys[:1]
            known = {name: ["archive"] for name in names} | {names[0]: [*every[:12]]}
        for values in product(*(known[name] for name in names)):
            yield "/" + template % dict(zip(names, values, strict=True))


def searches(words):
    (pupil,) = words["player_id"]
    return [
        *(f"{path}?name={FIRST_NAME[:4]}" for path in ("/games/new/", "/api/v1/players/")),
        *(f"/games/new/?with={pupil}", f"/history/?opponent={pupil}"),
    ]


def all_that_is_said(client, paths):
    answers = {path: client.get(path) for path in paths}
    assert {path for path, answer in answers.items() if answer.status_code >= 500} == set()
    return {
        path: f"{each.headers} {each.cookies} {text_of(each)}" for path, each in answers.items()
    }


def naming(said, name=f"{FIRST_NAME}|{SURNAME}"):
    return {path for path, text in said.items() if re.search(name, text, re.IGNORECASE)}


def readers(world):
    """Each with a token too, where they can have one."""
    yield "stranger", Client()
    for role, player in (("teacher", world.outsider), ("moderator", moderator())):
        yield role, browser_of(player, headers={"Authorization": f"Bearer {token_for(player)}"})


def test_no_route_tells_an_outsider_a_name():
    world = school("hidden")
    site = [*addresses(world.words, "^(?!admin/)"), *searches(world.words)]
    admin = list(addresses(world.words, "^admin/"))
    for role, client in readers(world):
        said = all_that_is_said(client, site + admin if role == "moderator" else site)
        assert naming(said) == set(), role
        # It did reach the pupils.
        assert len(naming(said, r"Pupil \d{4}")) > 30, role


@pytest.mark.parametrize("choice", ["short", "full"])
def test_name_that_the_teacher_shows_is_only_on_the_tournaments_own_pages(choice):
    world = school(choice)
    own = f"/tournaments/{world.event.code}/"
    paths = addresses(
        world.words, r"^(?!admin/).*(<key>|<game_id>/\\Z)|^tournaments/|^account/data"
    )
    paths = [*paths, "/", "/watch/", "/history/", "/history/download/"]
    paths.append(f"/admin/tournaments/tournament/{world.event.pk}/change/")
    for role, client in readers(world):
        said = all_that_is_said(client, paths)
        named = naming(said)
        assert f"{own}standings/" in named, role
        assert naming(said, SURNAME) == (named if choice == "full" else set()), role
        allowed = [own, f"/join/{world.event.code}/", f"/game/{world.words['game_id'][-1]}/"]
        if role == "teacher":  # as an organiser, they are given the code at either address
            allowed += [f"/{each}/{world.event.public_key}/" for each in ("tournaments", "join")]
        assert {path for path in named if not path.startswith(tuple(allowed))} == set(), role
        assert {path for path in named if path.endswith((".xlsx", ".trf"))} == set(), role
        assert naming(said, f"<meta [^>]*{FIRST_NAME}") == set(), role


def test_class_sees_its_names_on_pages_and_never_in_previews_programs_or_others_downloads():
    world = school("hidden")
    ours, own = world.ours, f"/tournaments/{world.event.code}/"
    words = world.words | {"game_id": world.words["game_id"][1:2], "key": [world.event.code]}
    paths = [*addresses(words, "^(?!admin/)"), *searches(words)]
    shared = {f"{own}standings/", f"/game/{words['game_id'][0]}/"}

    said = all_that_is_said(ours.browser, paths)
    files = {f"{own}standings.xlsx", f"{ours.url}progress.xlsx"}
    assert naming(said, real_name(0)) >= {ours.url, f"{ours.url}cards/", *shared, *files}
    assert naming(said, f"<meta [^>]*{FIRST_NAME}") == set()
    api = [path for path in paths if path.startswith("/api/")]
    assert naming(all_that_is_said(program(token_for(ours.teacher)), api)) == set()

    said = all_that_is_said(ours.tablet(1), paths)
    named = naming(said, real_name(0))
    assert named >= {"/classes/", "/history/", *shared}
    assert {path for path in named if "'Content-Type': 'text/html" not in said[path]} == set()
    assert naming(said, f"<meta [^>]*{FIRST_NAME}|{ours.card(0)}") == set()


def test_search_finds_no_pupil_by_name():
    world, mod = school("full"), browser_of(moderator())
    api = program(token_for(world.outsider))
    found = api.get("/api/v1/players/", {"name": FIRST_NAME}).json()
    assert found == {"players": [], "opponents": []}
    for page in ("players/player", "games/game", "classes/classroom", "tournaments/tournament"):
        assert not mod.get(f"/admin/{page}/", {"q": FIRST_NAME}).context["cl"].result_list


def test_no_feed_has_a_name(arrive):
    world = school("full")
    ours, watching = world.ours, [name for name in SiteConsumer.commands if "watch" in name]
    fields = {"code": world.event.code, "id": ours.id, "boards": True, "show": "all", "page": 0}
    sockets = [arrive().connect()]
    for browser in (browser_of(world.outsider), browser_of(moderator()), ours.tablet(0)):
        sockets.append(arrive().connect(cookies=browser.cookies.output([], "", ";")))
    for socket in sockets:
        for name in watching:
            for game in world.words["game_id"] if name in ("watch", "watch_series") else "-":
                socket.ask(name, game=game, **fields)
        for name in ("list_games", "list_my_games"):
            socket.ask(name, **fields)
    heard = [message for socket in sockets for message in socket.messages]
    assert {"game", "series", "tournament", "boards", "class"} <= {each["type"] for each in heard}
    assert [bool(socket.all("class")) for socket in sockets] == [False, False, False, True]
    assert naming({"heard": json.dumps(heard)}) == set()
    assert naming({"heard": json.dumps(heard)}, r"Pupil \d{4}")
    assert len(FEEDS) == 15, "Follow the new feed here."


def test_pupils_games_are_in_no_public_list_or_profile():
    ours, stranger = ScriptedClass(4).allow(strangers="1").arrive(), member()
    first, second, third, fourth = ours.players
    played_out(begun(first, second))
    for host, guest in ((first, stranger), (stranger, first)):
        link = games.invite_friend(host=host, time_control=None, now=timezone.now())
        act(games.accept_invitation, link, guest)
    begun(stranger, second, "mangala.1")
    start_bot_game(player=second, level="easy", time_control=None, now=timezone.now())
    for player in (third, stranger):
        games.begin_search(player_id=player.pk, time_control="5+3", holder="", now=timezone.now())
    ours.pair()
    ids = "|".join(Game.objects.values_list("pk", flat=True))
    assert Game.objects.played_by(third.pk).filter(kind="lobby").exists()
    paths = ["/", "/watch/", *(f"/player/{each.pk}/" for each in (first, second, third, fourth))]
    assert naming(all_that_is_said(Client(), paths), ids) == set()
    assert [game for game in Game.objects.all() if game.terms.listed] == []
