import pytest

from tests.javascript import node

NAMES = ["Ada", "Can"]
BOX = {"ending": "played_out", "winner": 1, "annulled": False, "score": [18, 30]}
OF_THE_SET = {"title": "", "reason": "Why.", "winner": 1, "tallies": None}


def test_a_sets_card_is_about_the_set_and_the_last_ones_about_the_match():
    ends = [(None, None), ("played_out", 0), ("played_out", None), ("given_up", 1)]
    ends += [("left", 0), ("no_show", 1), ("stopped", None)]
    matches = [
        {"ending": ending, "winner": winner, "score": [1.5, 0.5], "boxes": [BOX, BOX]}
        for ending, winner in ends
    ]
    verdicts = node.run(
        "series/match_words.js",
        """({matchVerdict}, [matches, set, names]) =>
          matches.map((match) => matchVerdict(match, 2, set, {seat: 0, names}))""",
        [matches, OF_THE_SET, NAMES],
    )
    last_set = "Last set: Can won (30–18)"
    assert [(each["title"], each["reason"]) for each in verdicts] == [
        ("Can won set 2", "Why."),
        ("You won the match!", last_set),
        ("The match is drawn", last_set),
        ("Can won the match", "You gave up the match."),
        ("You won the match!", "Can left the match."),
        ("Can won the match", "You didn't show up for a set."),
        ("The match was stopped", last_set),
    ]
    assert verdicts[1]["tallies"] == [
        {"number": "1½", "unit": "points"},
        {"number": "½", "unit": "point"},
    ]


def test_whoever_was_taken_from_a_match_is_not_told_that_they_left():
    match = {"ending": "left", "winner": 1, "score": [0, 1], "boxes": [{"number": 1}]}
    reasons = node.run(
        "series/match_words.js",
        """({matchVerdict}, [match, set, names]) => [false, true].map((banned) =>
          matchVerdict(match, 1, set, {seat: 0, names, banned}).reason)""",
        [match, OF_THE_SET, NAMES],
    )
    assert reasons == ["The match ended without you.", "Your ban ended the match."]


def state(moves="12", counts=(0, 0), asked_by=None, open=False, left=(9000, 9000)):
    take_back = {"counts": counts, "asked_by": asked_by, "open": open}
    return {"moves": [*moves], "take_back": take_back, "clock": {"remaining_ms": left}}


@pytest.mark.parametrize(
    ("after", "told"),
    [
        (state("", (1, 0)), ["You took back a turn.", *["Ada took back a turn."] * 2]),
        (state(asked_by=0), ["Your take-back was declined.", None, None]),
        (state(left=(9000, 24_000)), [None, "Ada gave you 15 s.", None]),
        (state("123", left=(12_000, 9000)), [None, None, None]),
    ],
)
def test_each_viewer_is_told_of_favours(after, told):
    script = """({newsBetween}, [before, after, names]) =>
      [0, 1, null].map((viewer) => newsBetween(before, after, viewer, names))"""
    assert node.run("game/changes.js", script, [state(asked_by=0, open=True), after, NAMES]) == told
