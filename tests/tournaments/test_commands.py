"""`mangala pair` and `mangala standings`, on events that were worked out by hand."""

from dataclasses import replace

import pytest

from tests.commands import ask
from tournaments.management.commands import standings as standings_command
from tournaments.systems.fide import TieBreak
from tournaments.systems.pairing import Draw, next_round
from tournaments.systems.ranking import standings
from tournaments.systems.records import Event, Pair, Result, System


def event(system, players, *rounds, **more):
    """A round is written as `1 1-0 2, 3 bye 1`."""

    def pair(text):
        a, result, b = text.split()
        other = {"bye": float(b)} if result == "bye" else {"b": int(b), "result": result}
        return {"a": int(a)} | other

    spelt = [[pair(each) for each in text.split(",")] for text in rounds]
    return {"system": system, "players": players, "rounds": spelt} | more


def column(request, name):
    rows = standings_command.Command().answer(request, {})["standings"]
    return [row[name] for row in sorted(rows, key=lambda row: row["player"])]


def test_pair_answers_each_line():
    lines = [
        event("swiss", 5, total_rounds=3, unknown="ignored"),
        event("swiss", 2, "1 1-0 2", total_rounds=1),
        event("swiss", 2, "1 1-0 2", total_rounds=2),
        event("Round Robin", 3),
        event("round_robin", 4, absent=[4]),
        event("knockout", 4, "3 1-0 2, 4 0-1 1", third_place=True),
        event("knockout", 2, "1 1-0 2"),
    ]
    assert ask(["pair"], lines) == [
        {"pairs": [{"a": 1, "b": 3}, {"a": 4, "b": 2}, {"a": 5, "bye": 1}]},
        {"pairs": []},
        {"pairs": [{"a": 2, "b": 1}], "repeats": [{"a": 2, "b": 1}]},
        {"pairs": [{"a": 2, "b": 3}, {"a": 1, "bye": 0}]},
        {"pairs": [{"a": 1, "bye": 1}, {"a": 2, "b": 3}]},
        {"pairs": [{"a": 1, "b": 3}, {"a": 4, "b": 2}]},
        {"pairs": []},
    ]


def test_standings_give_points_and_tie_breaks_best_first():
    # 1 beat 3 and drew with 2, who beat 4; then 3 beat 4.
    (answer,) = ask(["standings"], [event("swiss", 4, "1 1-0 3, 4 0-1 2", "2 1/2 1, 3 1-0 4")])
    names = ("player", "rank", "points", "buchholz", "buchholz_cut1", "sonneborn_berger")
    assert answer["standings"] == [
        dict(zip(names, row, strict=True))
        for row in [
            (1, 1, 1.5, 2.5, 1.5, 1.75),
            (2, 2, 1.5, 1.5, 1.5, 0.75),
            (3, 3, 1, 1.5, 1.5, 0),
            (4, 4, 0, 2.5, 1.5, 0),
        ]
    ]


def test_whoever_withdraws_counts_as_drawing_the_rest_and_a_bye_as_half_the_rounds():
    played = event("swiss", 4, "1 1-0 3, 4 0-1 2", "1 1-0 2, 3 bye 1", "3 1-0 2, 1 bye 1")
    assert column(played, "points") == [3, 1, 2, 0]
    # 4 counts as 1 to others. The byes of 1 and 3 count as 1½, and 4's absences as its own 0.
    assert column(played, "buchholz") == [2 + 1 + 1.5, 1 + 3 + 2, 3 + 1.5 + 1, 1]
    assert column(played, "sonneborn_berger") == [4.5, 1, 2.5, 0]


def test_cut_drops_a_forfeit_loss_before_the_weakest_opponent():
    played = event("swiss", 4, "1 1-0 3, 4 0-1 2", "2 +- 1, 3 0-1 4")
    # 1 met 3, who has 0. Its forfeit counts as its own 1, and 2's as no more than 1's.
    assert column(played, "buchholz")[:2] == [0 + 1, 1 + 1]
    assert column(played, "buchholz_cut1")[0] == 0


def test_round_robin_counts_forfeits_as_played_and_has_no_buchholz():
    played = event("round_robin", 3, "2 +- 3, 1 bye 0", "1 1/2 2, 3 bye 0", "3 1-0 1, 2 bye 0")
    assert column(played, "sonneborn_berger") == [0.75, 1.25, 0.5]
    with pytest.raises(KeyError):
        column(played, "buchholz")


def test_direct_encounter_counts_both_meetings():
    rounds = ["2 1-0 3", "1 1-0 2", "3 1-0 1", "3 0-1 2", "2 1/2 1", "1 1-0 3"]
    played = event("round_robin", 3, *rounds, tie_breaks=["direct_encounter"])
    assert (column(played, "points"), column(played, "rank")) == ([2.5, 2.5, 1], [1, 2, 3])
    assert column(played | {"tie_breaks": []}, "rank") == [1, 1, 3]


def test_set_difference_comes_last():
    pairs = (Pair(1, 3, Result.A_WINS, set_difference=1), Pair(4, 2, Result.B_WINS, 0, -3))
    table = standings(Event(System.SWISS, 4, (pairs,)), (TieBreak.BUCHHOLZ,))
    assert [(each.player, each.rank) for each in table] == [(2, 1), (1, 2), (3, 3), (4, 4)]


def test_scores_of_three_figures_are_ranked():
    played = Event(System.ROUND_ROBIN, 2, ())
    for number in range(102):
        (pair,) = next_round(Draw(played, 102))
        result = Result.DRAW if number == 0 else Result.of(int(pair.a != 1))
        played = replace(played, rounds=(*played.rounds, (replace(pair, result=result),)))
    first, _ = standings(played, (TieBreak.WINS,))
    assert (first.player, first.points, first.measures[TieBreak.WINS].value) == (1, 101.5, 101)


BAD = [
    (b"nonsense", "JSON"),
    ({}, "system must be"),
    (event("swiss", 1), "players must be"),
    (event("swiss", 2049), "2048"),
    (event("round_robin", 101), "100"),
    (event("swiss", True), "players must be"),
    (event("swiss", 4) | {"rounds": {"a": 1}}, "rounds must be"),
    (event("swiss", 4) | {"rounds": [[1]]}, "round 1: a round must be"),
    (event("swiss", 4, "1 1-0 5"), "round 1: b must be"),
    (event("swiss", 4, "1 1-0 2", "1 1-0 3, 3 1-0 2"), "round 2: player 3 appears twice"),
    (event("swiss", 4, "1 1-0 1"), "appears twice"),
    (event("swiss", 4, "1 2-0 2"), "needs a result"),
    (event("swiss", 4, "1 bye 2"), "a bye of"),
    (event("knockout", 4, "1 1/2 4"), "no draws"),
    (event("knockout", 2, "1 1-0 2", "1 1-0 2"), "at most 1"),
]
OWN = {
    "pair": [
        (event("swiss", 4), "total_rounds must be"),
        (event("swiss", 4, total_rounds=2, absent=[5]), "an absent player"),
        (event("swiss", 4, total_rounds=2, absent="1"), "absent must be"),
    ],
    "standings": [(event("swiss", 4, tie_breaks=[["luck"]]), "tie_breaks must be")],
}


@pytest.mark.parametrize("command", OWN)
def test_bad_line_is_explained_and_the_next_is_read(command):
    lines, reasons = zip(*BAD, *OWN[command], strict=True)
    *errors, last = ask([command], [*lines, event("knockout", 2048)])
    for answer, reason in zip(errors, reasons, strict=True):
        assert reason in answer.get("error", ""), answer
    assert [len(each) for each in last.values()] == [1024 if command == "pair" else 2048]
