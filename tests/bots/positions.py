import random
from functools import cache

from games.rules.mangala import MANGALA
from tests.cases import read_cases


def random_positions(games):
    """Every unfinished position of some seeded random games."""
    rng = random.Random(1)
    for game in range(games):
        position = MANGALA.start(game % 2)
        while position.side is not None:
            yield position
            position = MANGALA.play(position, rng.choice(MANGALA.legal_moves(position))).position


def lead(board, side):
    return (board[6] - board[13]) * (1 if side == 0 else -1)


def stones_in_play(board):
    return 48 - board[6] - board[13]


def solved_cases(fewest=0, most=48):
    return [c for c in read_cases("solved") if fewest <= stones_in_play(c["board"]) <= most]


@cache
def minimax(position):
    """The final store difference for seat 0, by the plain rules and nothing else."""
    if position.side is None:
        return lead(position.board, 0)
    moves = MANGALA.legal_moves(position)
    return (min if position.side else max)(
        minimax(MANGALA.play(position, m).position) for m in moves
    )


def random_game(seed):
    rng, position, moves = random.Random(seed), MANGALA.start(0), ""
    while position.side is not None:
        moves += rng.choice(MANGALA.legal_moves(position))
        position = MANGALA.play(position, moves[-1]).position
    return moves
