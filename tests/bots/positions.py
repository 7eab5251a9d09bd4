import random

from games.rules.mangala import MANGALA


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
