"""Whether a person can see why a correct solution works, and how hard it is to find."""

from dataclasses import replace

from bots.levels import LEVELS, SKILLS
from bots.rows import pack, play
from bots.search import STONE, search
from games.rules.mangala import MANGALA, STONES, Position
from games.tactics import captured
from puzzles.making.themes import WORTH_STONES, themes_of
from puzzles.puzzle import Puzzle

MOST_STEPS = 6
# How far ahead a patient person counts, in sowings.
SEEN_PLIES = 7
LEVEL_6_RATING = 2100


def judged(puzzle: Puzzle) -> Puzzle | None:
    """With its themes and rating, or None if it would make a poor puzzle."""
    if len(puzzle.steps) > MOST_STEPS or not (themes := themes_of(puzzle)):
        return None
    line = list(puzzle.walk())
    end = line[-1][1]
    own, theirs = MANGALA.score(end.position)
    decided = end.position.side is None or own > STONES // 2
    guards = "defence" in themes and len(line) == len(puzzle.steps)
    # Nobody believes in a win that ends behind, or on a capture of two stones.
    ahead = own - theirs >= (2 if puzzle.goal == "win" else 0)
    if not (decided or (ahead and (guards or captured(end) > WORTH_STONES))):
        return None
    choices = [
        (position, step.right)
        for position, step in zip((p for p, _ in line if p.side == 0), puzzle.steps, strict=True)
        if len(MANGALA.legal_moves(position)) > 1
    ]
    depths = [depth_needed(*choice) for choice in choices]
    rating = 400 + 120 * (max(depths) - 1) + 45 * (sum(depths) - max(depths))
    rating += 40 * (len(line) - len(puzzle.steps)) + (0 if is_greedy(puzzle) else 120)
    rating += 25 * len(MANGALA.legal_moves(line[0][0])) + (80 if puzzle.goal == "draw" else 0)
    rating -= max(0, rating - 1500) // 2
    plain = max(depths) <= min(SEEN_PLIES, len(line) + 2)
    if not plain and len(choices) > 1 and any(_fools_level_6(*choice) for choice in choices):
        return replace(puzzle, themes=themes, rating=max(LEVEL_6_RATING, rating + 400))
    # A line that is played to a decision explains itself, if it is long enough to show how.
    if plain or (decided and len(line) >= SEEN_PLIES):
        return replace(puzzle, themes=themes, rating=min(rating, LEVEL_6_RATING - 10))
    return None


def is_greedy(puzzle: Puzzle) -> bool:
    """No first move takes more stones than the right one."""
    mine, theirs = pack(puzzle.board, 0)
    legal = MANGALA.legal_moves(Position(puzzle.board, 0))
    gains = {move: play(mine, theirs, int(move) - 1)[2] for move in legal}
    return bool(gains[puzzle.moves[0]] == max(gains.values()))


def depth_needed(position: Position, right: str, others: str = "") -> int:
    """From how many sowings ahead a right move always looks a stone better than the others."""
    mine, theirs = pack(position.board, 0)
    others = others or "".join(m for m in MANGALA.legal_moves(position) if m not in right)
    for plies in range(SEEN_PLIES, 0, -1):
        looks = {
            move: search(mine, theirs, {int(move) - 1: 0}, plies, 100_000).value
            for move in right + others
        }
        if max(looks[move] for move in right) < max(looks[move] for move in others) + STONE:
            return plies + 1
    return 1


def _fools_level_6(position: Position, right: str) -> bool:
    """At each of its strengths, and however carefully it looks."""
    mine, theirs = pack(position.board, 0)
    pits = {int(move) - 1: 0 for move in MANGALA.legal_moves(position)}
    skills = (SKILLS[strength] for strength in LEVELS["6"])
    return all(search(mine, theirs, pits, s.plies, s.nodes).pit + 1 != int(right) for s in skills)
