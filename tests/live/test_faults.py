import copy
import subprocess
import sys
from types import SimpleNamespace

import pytest

from scripts.rig import plans
from scripts.rig.audit import faults_in
from scripts.rig.crowd import Ledger
from tests.commands import ROOT
from tests.servers import DATABASE_URL


@pytest.mark.slow
@pytest.mark.database
@pytest.mark.skipif(sys.platform != "linux", reason="limits a running process, as only Linux can")
def test_nothing_is_lost_in_a_short_run_of_faults():
    way = "services" if DATABASE_URL else "default"
    command = [sys.executable, "-m", "scripts.rig.faults", "--short", "--way", way]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.endswith("Nothing was lost.\n")


def game(key, winner, players=(1, 2), **facts):
    return {
        "id": key,
        "moves": ["1", "2"],
        "outcome": {"ending": "played_out", "winner": winner},
        "seats": [{"player": {"id": each}} for each in players],
        **{"rated": False, "arranged": False, "set": 1, "starter": 0} | facts,
    }


def entry(game, player, before, after):
    return {"game": game, "player": player, "before": before, "after": after}


def sound_run():
    """Players 1 and 2 met twice in a rated tournament, and 3 and 4 played a match."""
    games = [
        game("t1", 0, rated=True, arranged=True),
        game("t2", None, (2, 1), rated=True, arranged=True),
        game("s1", 1, (3, 4)),
        game("s2", 1, (3, 4), set=2, starter=1),
    ]
    board = {"number": 1, "logged": 1}
    boards = [
        board | {"round": 7, "players": [1, 2], "game": "t1", "result": "1-0"},
        board | {"round": 8, "players": [2, 1], "game": "t2", "result": "1/2"},
    ]
    entries = [
        *(entry("t1", 1, 1500, 1700), entry("t1", 2, 1500, 1300)),
        *(entry("t2", 1, 1700, 1600), entry("t2", 2, 1300, 1400)),
    ]
    match = {"id": 1, "sets": 3, "ending": "played_out", "boxes": [{"game": "s1"}, {"game": "s2"}]}
    accounts = [[1, 1600, 2], [2, 1400, 2]]
    run = SimpleNamespace(
        games={each["id"]: each for each in games},
        previous={"s2": "s1"},
        matches=[match],
        event={"players": [1, 2], "points": [1.5, 0.5], "boards": boards},
        ratings={"entries": entries, "accounts": accounts, "different_when_rebuilt": 0},
        ledger=Ledger(acknowledged=[("t1", 1, "2")], rounds_started={7, 8}),
        showing=[("s2", copy.deepcopy(games[-1]))],
        boards=boards,
        entries=entries,
    )
    for each in games:
        run.ledger.note(each)
    return run


def found_in(run):
    return "\n".join(faults_in(vars(run), run.ledger, run.showing))


def test_nothing_is_found_in_a_sound_run():
    assert found_in(sound_run()) == ""


DAMAGE = {
    "Move 1 of t1 was acknowledged and is not stored": lambda r: r.games["t1"]["moves"].pop(),
    "acknowledged twice": lambda r: r.ledger.acknowledged.append(("t1", 1, "2")),
    "shown moves of t2": lambda r: r.games["t2"]["moves"].insert(0, "1"),
    "the stored state of s2": lambda r: r.showing[0][1]["moves"].pop(),
    "the stored state of s1": lambda r: r.showing.append(("s1", r.games["s1"])),
    "t1 was not played out: flag": lambda r: r.games["t1"]["outcome"].update(ending="flag"),
    "t1 was not played out: stuck": lambda r: r.games["t1"].update(outcome=None),
    "shown an ending of t1": lambda r: r.ledger.winners.add(("t1", 1)),
    "Match 1 was not played out": lambda r: r.matches[0].update(ending=None),
    "set 2 out of turn": lambda r: r.games["s2"].update(starter=0),
    "did not stop just when": lambda r: r.matches[0]["boxes"].pop(),
    "never got a round started": lambda r: r.ledger.rounds_started.clear(),
    "start of round 8 was acknowledged": lambda r: r.boards.pop(),
    "Round 7 does not seat every entrant once": lambda r: r.boards.append(r.boards[0]),
    "t3 is a tournament's game without": lambda r: r.games.update(t3=game("t3", 0, arranged=True)),
    "round 7 has no finished game": lambda r: r.boards[0].update(game=None),
    "round 8 has no finished game": lambda r: r.boards[1]["players"].reverse(),
    "round 7 does not have its game's result": lambda r: r.boards[0].update(result=""),
    "round 8 does not have its game's result": lambda r: r.boards[1].update(result="1-0"),
    "result entered 2 times": lambda r: r.boards[0].update(logged=2),
    "standings do not add up": lambda r: r.event.update(points=[2.5, 0.5]),
    "No rated game": lambda r: [each.update(rated=False) for each in r.games.values()],
    "player 2 in t2 is lost": lambda r: r.entries.pop(),
    "2 has a rating change too many in t2": lambda r: r.entries.append(r.entries[-1]),
    "3 has a rating change too many in s1": lambda r: r.entries.append(entry("s1", 3, 1500, 1400)),
    "player 2 does not begin where": lambda r: r.entries[-1].update(before=1500),
    "rating of player 2 is not where": lambda r: r.entries[-1].update(after=1500),
    "rating of player 1 is not where": lambda r: r.ratings["accounts"].append([1, 1600, 3]),
    "1 ratings are different": lambda r: r.ratings.update(different_when_rebuilt=1),
}


@pytest.mark.parametrize("finding", DAMAGE)
def test_damage_is_found(finding):
    run = sound_run()
    DAMAGE[finding](run)
    assert finding in found_in(run)


@pytest.mark.parametrize("faults", plans.FAULTS.values(), ids=plans.FAULTS)
def test_seed_decides_the_faults_and_200_include_every_kind(faults):
    plan = plans.draw(faults, 200, seed=1)
    assert plan == plans.draw(faults, 200, seed=1) != plans.draw(faults, 200, seed=2)
    assert {each.fault.name for each in plan} == {fault.name for fault in faults}
