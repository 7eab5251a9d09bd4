"""A laptop whose lid is closed for an hour."""

import signal
import sys

import pytest

from tests.clients import friend_game, play
from tests.tournaments.test_background import field_in, organise

HOUR_S, WAKING_S = 3600, 30
# The server, with clocks that are ahead by the size of a file.
WITH_MOVABLE_CLOCKS = """
import os, sys, time
from datetime import timedelta

path, *names = sys.argv.pop(1).split(",")
for name in names:
    setattr(time, name, lambda real=getattr(time, name): real() + os.path.getsize(path))

from django.utils import timezone
timezone.now = lambda real=timezone.now: real() + timedelta(seconds=os.path.getsize(path))

from mangala_site.cli import main
main()
"""


def tournament_game(site, visit):
    teacher, children = visit(site), [visit(site), visit(site)]
    code, home = organise(teacher, on_wood="False", sets="1", format="knockout")
    for child, name in zip(children, ("Ali", "Ece"), strict=True):
        child.post(f"/join/{code}/", name=name)
    teacher.post(f"{home}do/pair/", number=1)
    teacher.post(f"{home}do/start/", round_id=field_in(teacher.get(f"{home}desk/"), "round_id"))
    waiting = children[0].connect()
    assert waiting.ask("watch_tournament", code=code) is None
    game = waiting.latest("tournament_seat", lambda seat: seat["game"])["game"]
    return children, [child.connect(watch=game) for child in children]


@pytest.mark.slow
@pytest.mark.one_database
@pytest.mark.parametrize(
    "clocks",
    [
        pytest.param("time", id="the monotonic clock sleeps too, as on macOS and Linux"),
        pytest.param("time,monotonic", id="the monotonic clock runs on, as on Windows"),
    ],
)
def test_an_hour_asleep_costs_nobody_their_clock(clocks, new_site, visit, tmp_path):
    ahead = tmp_path / "ahead"
    ahead.touch()
    command = [sys.executable, "-c", WITH_MOVABLE_CLOCKS, f"{ahead},{clocks}"]
    site = new_site(command=command, MANGALA_NEXT_SET_SECONDS="300")

    def friends(**settings):
        pair = [visit(site), visit(site)]
        return pair, friend_game(*pair, **settings)[1]

    tables = {
        "tournament": tournament_game(site, visit),
        "playing": friends(),
        "match": friends(sets=3),
        "unstarted": friends(),
    }
    for name in ("tournament", "playing", "match"):
        last_set = play(tables[name][1], "11")["id"]
    assert tables["match"][1][0].ask("resign", game=last_set) is None
    before = {name: sockets[0].latest("game") for name, (_, sockets) in tables.items()}
    assert tables["match"][1][0].ask("watch_series", game=last_set) is None
    break_before = tables["match"][1][0].latest("series", next_set)

    site.server.process.send_signal(signal.SIGSTOP)
    ahead.write_bytes(bytes(HOUR_S))
    site.server.process.send_signal(signal.SIGCONT)

    for name, (people, _) in tables.items():
        was = before[name]
        sockets = [each.connect(watch=was["id"]) for each in people]
        if name == "match":
            assert sockets[0].ask("watch_series", game=last_set) is None
            ends_at = next_set(break_before)["at"] + HOUR_S * 1000
            sockets[0].latest(
                "series", lambda s, at=ends_at: next_set(s) and next_set(s)["at"] >= at
            )
            continue
        due_at = was["deadline"]["at"] + (HOUR_S + WAKING_S) * 1000
        now = sockets[0].latest(
            "game", lambda s, at=due_at: s["outcome"] or s["deadline"]["at"] >= at
        )
        assert (now["outcome"], now["clock"]["remaining_ms"]) == (
            None,
            was["clock"]["remaining_ms"],
        )
        assert play(sockets, "2")["status"] == "active", name


def next_set(series):
    return series["matches"][-1]["next_set"]
