"""What no page offers as a form: the line commands, typed lists, and what scripts send."""

import json
import random
from collections import Counter
from contextlib import suppress

import pytest
from django.core.cache.backends.dummy import DummyCache
from django.core.exceptions import ValidationError
from django.core.management import get_commands, load_command_class
from django.utils import timezone

from bots import pool
from games.line_commands import BadLineError
from games.rules.position_text import BadPositionError, read_position, write_position
from hosting import logos
from puzzles.shipped import by_rating
from tests import fuzzing
from tests.members import browser_of, member
from tests.offline.wins import win
from tests.tournaments.test_commands import event
from tournaments.names import read_list

START = "4-4-4-4-4-4-0-4-4-4-4-4-4-0-s"
STRENGTH = {"rating": 1500, "deviation": 200, "volatility": 0.06}
EVENTS = [
    event("swiss", 5, "1 1-0 3, 4 1/2 2, 5 bye 1", "1 +- 5, 2 0-1 3", total_rounds=4, absent=[2]),
    event("round_robin", 4, "1 1-0 4, 2 -- 3", absent=[4], tie_breaks=["sonneborn_berger"]),
    event("knockout", 6, "1 bye 1, 2 bye 1, 3 1-0 6, 4 0-1 5", third_place=True),
]
LINES = {
    "pair": EVENTS,
    "standings": EVENTS,
    "rate": [
        {"a": STRENGTH, "b": STRENGTH, "score_of_a": 1},
        {"player": STRENGTH, "games": [STRENGTH | {"score": 0}], "tau": 0.5},
    ],
}


@pytest.fixture
def chance():
    return random.Random(fuzzing.SEED)


@pytest.mark.parametrize("name", LINES)
def test_a_line_is_answered_or_refused(name, chance):
    command, answered = load_command_class(get_commands()[name], name), 0
    for line in LINES[name] * 150:
        if isinstance(broken := fuzzing.mutated_json(chance, line), dict):
            with suppress(BadLineError):
                json.dumps(command.answer(broken, {}), allow_nan=False)
                answered += 1
    assert answered > 20


def test_a_list_of_entrants_is_read_or_refused(chance):
    lists = [
        "Adı;Soyadı;Okulu\nAli;Kaya;Fatih İO\nEce;Ak;4/A",
        '1. Ali Kaya\n2) "Ece, Ak"',
        "Al\t7",
    ]
    read = 0
    for text in lists * 300:
        with suppress(ValidationError):
            named = read_list(fuzzing.mutated(chance, fuzzing.mutated(chance, text)))
            assert all(2 <= len(each.name) <= 60 and "\0" not in "".join(each) for each in named)
            read += bool(named)
    assert read > 100


def test_a_position_is_read_whole_or_refused(chance):
    assert write_position(read_position(START)) == START
    for _ in range(500):
        with suppress(BadPositionError):
            assert sum(read_position(fuzzing.mutated(chance, START)).board) == 48


@pytest.mark.parametrize("kind", ["png", "jpg"])
def test_a_damaged_logo_is_named_or_refused(kind, chance, settings):
    whole = min((settings.ASSET_DIR / "static/img").rglob(f"*.{kind}")).read_bytes()
    assert logos.name_for(whole).endswith(kind)
    for _ in range(500):
        picture = bytearray(whole[: chance.choice([len(whole), chance.randint(1, 700)])])
        picture[chance.randrange(min(700, len(picture)))] = chance.randrange(256)
        with suppress(ValidationError):
            assert logos.name_for(bytes(picture)).endswith(kind)


@pytest.mark.django_db
def test_what_scripts_send_fails_nothing_on_the_server(chance, monkeypatch, request):
    request.addfinalizer(pool._reviews.stop)
    monkeypatch.setattr("live.limits.cache", DummyCache("", {}))
    browser, puzzle, statuses = browser_of(member()), by_rating()[0], Counter()
    tried = {"moves": puzzle.answer, "slipped": False}
    deeds = [
        {"kind": "lessons", "slugs": ["sowing"]},
        {"kind": "puzzle", "puzzle": puzzle.id} | tried,
    ]
    # A lost game, since the check of a win would start a process.
    deeds.append(win("1", starter=0))
    ticket = browser.get("/offline/standing/").json()["ticket"]
    first = browser.post("/puzzles/sprint/start/").json()["puzzles"][0]["id"]
    forms = {
        f"/puzzles/{puzzle.id}/try/": tried | {"themed": "on", "day": timezone.localdate()},
        f"/puzzles/sprint/{first}/": {"moves": "1"},
        "/analysis/play/": {"position": START, "moves": "1", "level": "easy"},
        "/analysis/keep/": {"position": START, "moves": "52", "name": "Final"},
        "/offline/progress/": {"ticket": ticket, "deeds": json.dumps(deeds)},
    }
    for path, fields in forms.items():
        for name in [*fields] * 12:
            broken = fields | {name: fuzzing.mutated(chance, str(fields[name]))}
            statuses[browser.post(path, broken).status_code] += 1
    for _ in range(80):
        broken = {"ticket": ticket, "deeds": json.dumps(fuzzing.mutated_json(chance, deeds))}
        statuses[browser.post("/offline/progress/", broken).status_code] += 1
    assert max(statuses) < 500
    assert min(statuses[200], statuses[400]) > 30
