"""What a release offered to other programs is still offered."""

import re

import pytest

from live.refusals import Refusal
from mangala_site.consumers import SiteConsumer
from tests.commands import ROOT
from tests.released import surface
from tests.released.test_stored_data import RELEASES, read


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def offered(request):
    return read(request.param, "offered")


def test_every_release_has_its_guard():
    assert [path.name for path in RELEASES] == ["87e3032"]


def one_by_one(routes):
    """The admin has a single route for all of its apps, which names them."""
    for route in routes:
        apps = re.search(r"<app_label>(.*?)\)", route)
        yield from [route.replace(apps[1], app) for app in apps[1].split("|")] if apps else [route]


def test_routes_commands_flags_and_variables(offered):
    offered["routes"] = one_by_one(offered["routes"])
    today = {
        "routes": one_by_one(surface.routes()),
        "flags": surface.flags(),
        "terminal_flags": surface.terminal_flags(ROOT),
        "variables": surface.variables(ROOT),
    }
    assert [name for kind in today for name in set(offered[kind]) - set(today[kind])] == []


def test_socket_commands_take_the_same_fields(offered):
    commands = SiteConsumer.commands
    for name, fields in offered["socket_commands"].items():
        assert {field: kind.__name__ for field, kind in commands[name].fields.items()} == fields


def test_refusal_codes(offered):
    assert set(offered["refusals"]) - set(Refusal) == set()


def test_functions_take_what_they_took_and_need_nothing_more(offered):
    today = surface.names()
    assert sorted(offered["names"].keys() - today.keys()) == []
    for name, old in offered["names"].items():
        if old is not None:
            new = {parameter: (kind, needed) for parameter, kind, needed in today[name]}
            by_place = [parameter for parameter, kind, _ in old if kind != "KEYWORD_ONLY"]
            assert list(new)[: len(by_place)] == by_place, name
            assert {parameter for parameter, *_ in old} <= new.keys(), name
            was_needed = {parameter for parameter, _, needed in old if needed}
            assert {parameter for parameter in new if new[parameter][1]} <= was_needed, name
