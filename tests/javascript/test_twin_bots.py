"""The browser's bots are the server's: given the same random numbers, they choose the same pits."""

import random
from collections import Counter

import pytest

from bots.choice import choose_pit
from bots.offline import OFFLINE_STRENGTHS, Dice, skills_by_level
from games.rules.mangala import MANGALA
from tests.javascript import node

GAMES_A_STRENGTH = 12


def positions(rng):
    """Of a game between a middling bot and chance, which also reaches huge pits."""
    position = MANGALA.start(rng.randrange(2))
    while MANGALA.outcome(position) is None:
        yield position
        careful = str(choose_pit(position.board, position.side, 7, rng))
        move = careful if rng.random() < 0.6 else rng.choice(MANGALA.legal_moves(position))
        position = MANGALA.play(position, move).position


def test_every_strength_chooses_as_the_servers_does():
    rng, questions, expected = random.Random(24), [], []
    for skill in (each for band in skills_by_level().values() for each in band):
        for seed in (rng.randrange(2**32) for _ in range(GAMES_A_STRENGTH)):
            for ply, at in enumerate(positions(rng)):
                position = {"board": at.board, "side": at.side}
                questions.append({"position": position, "skill": skill, "seed": seed, "ply": ply})
                expected.append(choose_pit(at.board, at.side, skill["strength"], Dice(seed, ply)))
    asked = Counter(each["skill"]["strength"] for each in questions)
    assert min(asked[strength] for strength in OFFLINE_STRENGTHS) > 300
    assert node.run("offline/choice.js", "(m, all) => all.map(m.choosePit)", questions) == expected


def test_the_dice_are_fair_from_ply_to_ply():
    """Or the same choices would not mean the same strength as under Python's own generator."""
    firsts, places = Counter(), Counter()
    for seed in range(300):
        for ply in range(60):
            firsts[int(Dice(seed, ply).random() * 10)] += 1
            Dice(seed, ply).shuffle(pits := list(range(6)))
            places.update(enumerate(pits))
    assert [*firsts.values()] == pytest.approx([1800] * 10, rel=0.1)
    assert [*places.values()] == pytest.approx([3000] * 36, rel=0.1)
