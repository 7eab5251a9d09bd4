from itertools import product

import pytest

from games.terms import SETS
from series.scoring import MatchScore, SetResult, points_text

RESULTS = {"0": SetResult(0), "1": SetResult(1), "=": SetResult(None), "x": SetResult(0, True)}


def score(sets, results):
    return MatchScore(sets, tuple(RESULTS[each] for each in results))


@pytest.mark.parametrize(
    ("sets", "results", "points", "decided", "match_points"),
    [
        (2, "", (0, 0), False, []),
        (2, "0", (1, 0), False, [0]),
        (2, "=", (0.5, 0.5), False, [0, 1]),
        (2, "01", (1, 1), True, []),
        (3, "1", (0, 1), False, [1]),
        (3, "=", (0.5, 0.5), False, []),
        (3, "00", (2, 0), True, []),
        (3, "0=", (1.5, 0.5), False, [0]),
        (3, "01", (1, 1), False, [0, 1]),
        (3, "x1", (0, 1), False, [1]),
        (5, "00=", (2.5, 0.5), False, [0]),
        (5, "00==", (3, 1), True, []),
        (5, "xx00", (2, 0), True, []),
    ],
)
def test_score(sets, results, points, decided, match_points):
    found = score(sets, results)
    assert (found.points(0), found.points(1), found.decided) == (*points, decided)
    assert [seat for seat in (0, 1) if found.has_match_point(seat)] == match_points


@pytest.mark.parametrize("sets", SETS[1:])
def test_it_is_decided_just_when_no_set_can_change_the_winner(sets):
    for played in range(sets + 1):
        for so_far in map("".join, product(RESULTS, repeat=played)):
            futures = map("".join, product("01=", repeat=sets - played))
            winners = {score(sets, so_far + future).leader for future in futures}
            assert score(sets, so_far).decided == (len(winners) == 1), so_far


def test_halves_are_written_as_such():
    assert [points_text(each) for each in (0, 0.5, 1.0, 2.5)] == ["0", "½", "1", "2½"]
