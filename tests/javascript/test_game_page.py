import pytest

from tests.clients import SHORT_GAME
from tests.javascript import node


def test_a_move_is_each_players_turn_however_many_sowings_it_has():
    movers = ["", "0101", "1010", "00110", "1000110"]
    numbers = node.run(
        "game/scoresheet.js",
        """({moveNumbers}, games) => games.map((seats) => moveNumbers([
          {effects: []}, ...[...seats].map((seat) => ({effects: [{seat: Number(seat)}]})),
        ]).join(""))""",
        movers,
    )
    assert numbers == ["0", "01122", "01122", "011112", "01111222"]


@pytest.mark.parametrize(
    ("facts", "steps"),
    [
        ({"result": "won"}, ["stronger", "challenge", "friend"]),
        ({"result": "won", "waiting": True}, ["waiting", "stronger", "challenge", "friend"]),
        ({"result": "lost"}, ["lesson ending", "gentler", "challenge", "friend"]),
        ({"result": "lost", "lessons": [], "parted": True}, ["gentler", "friend"]),
        ({"result": None}, ["challenge", "friend"]),
    ],
)
def test_next_step_suits_the_result(facts, steps):
    given = {"waiting": False, "lessons": ["ending"], "parted": False} | facts
    assert node.run("game/onward.js", "({nextSteps}, facts) => nextSteps(facts)", given) == steps


def test_lessons_are_about_what_won_the_opponent_most_stones():
    # The starter gains 12 stones from even pits, 10 at the end, 4 from empty pits and 2 turns.
    lessons = node.run(
        "game/onward.js",
        """async ({lessonsFrom}, games, beside) => {
          const {framesOf} = await import(beside("mangala/frames.js"));
          return games.map((moves) => lessonsFrom(framesOf(0, [...moves]), 0));
        }""",
        [SHORT_GAME, "1"],
    )
    assert lessons == [["even-pit", "ending", "empty-pit", "extra-turn"], ["sowing"]]
