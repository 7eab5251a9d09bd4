"""Games against the bots that run in the browser. A seed decides every move of such a bot."""

import random
from collections.abc import Callable, MutableSequence
from dataclasses import asdict, dataclass
from typing import Any

from bots.levels import LEVELS, SKILLS, level_of
from games.rules.mangala import MANGALA
from games.rules.protocol import IllegalMoveError, Json, Seat, replay

# The stronger ones search more than an old tablet can while a child waits.
OFFLINE_LEVELS = tuple(LEVELS)[:5]
OFFLINE_STRENGTHS = [strength for level in OFFLINE_LEVELS for strength in LEVELS[level]]
PERSON, BOT = 0, 1
_WORD = 2**32


class Dice(random.Random):
    """Mulberry32, the twin of static/js/offline/dice.js. Each ply has numbers of its own."""

    def __new__(cls, seed: int, ply: int) -> "Dice":
        return super().__new__(cls)

    def __init__(self, seed: int, ply: int) -> None:
        self._state = (seed + ply * 0x9E3779B9) % _WORD

    def random(self) -> float:
        self._state = mixed = (self._state + 0x6D2B79F5) % _WORD
        mixed = (mixed ^ mixed >> 15) * (mixed | 1) % _WORD
        mixed ^= (mixed + (mixed ^ mixed >> 7) * (mixed | 61)) % _WORD
        return (mixed ^ mixed >> 14) / _WORD

    def randint(self, a: int, b: int) -> int:
        return a + int(self.random() * (b - a + 1))

    def shuffle(self, x: MutableSequence[Any]) -> None:
        for place in range(len(x) - 1, 0, -1):
            other = self.randint(0, place)
            x[place], x[other] = x[other], x[place]


@dataclass(frozen=True)
class OfflineGame:
    strength: int
    seed: int
    starter: Seat
    moves: str

    @property
    def level(self) -> str:
        return level_of(self.strength)

    def was_won(self) -> bool:
        """By the person, with legal moves to the end."""
        try:
            last = replay(MANGALA, MANGALA.start(self.starter), self.moves).position
        except IllegalMoveError:
            return False
        outcome = MANGALA.outcome(last)
        return outcome is not None and outcome.winner == PERSON

    def has_the_moves_of(
        self, choose_pit: Callable[[tuple[int, ...], int, int, Dice], int]
    ) -> bool:
        position = MANGALA.start(self.starter)
        for ply, move in enumerate(self.moves):
            dice = Dice(self.seed, ply)
            if position.side == BOT and choose_pit(position.board, BOT, self.strength, dice) != int(
                move
            ):
                return False
            position = MANGALA.play(position, move).position
        return True


def skills_by_level() -> dict[str, list[Json]]:
    """What the browser's search is told of each strength."""
    return {
        level: [{"strength": each, **asdict(SKILLS[each])} for each in LEVELS[level]]
        for level in OFFLINE_LEVELS
    }
