"""The server's own share of the work: pairing a large field, and going on after a kill."""

import json
import re

import pytest

from tests import in_process
from tests.clients import SHORT_GAME, play
from tests.members import sign_up_fields
from tests.scripted import T0
from tests.servers import eventually
from tests.tournaments.scripted import ScriptedEvent
from tests.tournaments.test_pages import SETTINGS
from tournaments import timers
from tournaments.actions import rounds
from tournaments.systems.pairing import Draw
from tournaments.systems.records import Event, System
from tournaments.worker import pair_apart


def test_worker_that_takes_too_long_gives_nothing():
    assert pair_apart(Draw(Event(System.SWISS, 2048, ()), 11), dutch=True, within_s=0) is None


def test_field_that_fide_s_rules_take_too_long_for_is_paired_by_scores(arrive, monkeypatch):
    def impatient(draw, *, dutch, within_s):
        return pair_apart(draw, dutch=dutch, within_s=0 if dutch else within_s)

    monkeypatch.setattr(timers, "pair_apart", impatient)
    event = ScriptedEvent(timers.PAIRED_AT_ONCE + 1)
    timers.pair_if_quick(round_id=event.call(rounds.request_round, number=1).pk, now=T0)
    assert event.sheet.coming.row.status == "requested"
    in_process.run(timers._pair_requested_rounds())
    assert event.sheet.coming.row.simplified
    assert sorted(seed for pair in event.pairs for seed in pair) == [*range(1, 50)]


def field_in(page, name):
    found = re.search(rf'name="{name}" value="(\d+)"', page)
    return found and found[1]


def organise(teacher, **chosen):
    teacher.post("/sign-up/", **sign_up_fields("Hoca"))
    desk = teacher.post("/tournaments/new/", **SETTINGS | chosen)
    return desk.split("/")[-3], desk.removeprefix(teacher.url).removesuffix("desk/")


def restart(site):
    site.server.kill()
    site.server.start()


def stored(site, expression):
    imports = "import json; from tournaments.models import *"
    return json.loads(site.shell(f"{imports}; print(json.dumps({expression}))"))


@pytest.mark.slow
def test_large_round_that_was_asked_for_before_a_kill_is_paired_after_it(new_site, visit):
    teacher = visit(site := new_site())
    _, home = organise(teacher, names="\n".join(f"Oyuncu {n}" for n in range(60)))
    teacher.post(f"{home}do/pair/", number=1)
    restart(site)
    eventually(lambda: "do/start/" in teacher.get(f"{home}desk/"))
    assert stored(site, "[Pairing.objects.count(), Round.objects.get().simplified]") == [30, False]


@pytest.mark.slow
def test_kills_start_no_game_twice_and_lose_no_result(new_site, visit):
    teacher = visit(site := new_site())
    code, home = organise(teacher, on_wood="False", sets="1", format="knockout")
    children = [visit(site), visit(site)]
    for child, name in zip(children, ("Ali", "Ece"), strict=True):
        child.post(f"/join/{code}/", name=name)
    teacher.post(f"{home}do/pair/", number=1)
    start = {"round_id": field_in(teacher.get(f"{home}desk/"), "round_id")}
    teacher.post(f"{home}do/start/", **start)
    restart(site)
    teacher.post(f"{home}do/start/", **start)
    waiting = children[0].connect()
    assert waiting.ask("watch_tournament", code=code) is None
    game = waiting.latest("tournament_seat", lambda seat: seat["game"])["game"]
    play([child.connect(watch=game) for child in children], SHORT_GAME)
    restart(site)
    watching = teacher.connect()
    assert watching.ask("watch_tournament", code=code) is None
    watching.latest("tournament", lambda told: told["state"] == "finished")
    assert stored(site, "[Game.objects.count(), Pairing.objects.get().result]") == [1, "1-0"]
