"""The puzzles in the package: a line that names the format, then one in JSON for each, under xz."""

import json
import lzma
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from puzzles.puzzle import Puzzle

FORMAT = "mangala-puzzles.1"
SHIPPED = Path(__file__).with_name("shipped.jsonl.xz")


def write(path: Path, puzzles: Iterable[Puzzle]) -> None:
    lines = (json.dumps(each.stored(), separators=(",", ":")) for each in puzzles)
    path.write_bytes(lzma.compress("\n".join([FORMAT, *lines]).encode(), preset=6))


def read(path: Path) -> list[Puzzle]:
    name, *lines = lzma.decompress(path.read_bytes()).decode().splitlines()
    if name != FORMAT:
        raise ValueError(f"it is not in the format {FORMAT}")
    return [Puzzle.from_stored(json.loads(line)) for line in lines]


@cache
def by_id() -> dict[str, Puzzle]:
    return {each.id: each for each in read(SHIPPED)}


@cache
def by_rating(theme: str = "") -> list[Puzzle]:
    found = (each for each in by_id().values() if not theme or theme in each.themes)
    return sorted(found, key=lambda each: each.rating)


def nearest(puzzles: Sequence[Puzzle], rating: float, count: int) -> Sequence[Puzzle]:
    """Of puzzles in the order of their ratings, about as many from above as from below."""
    middle = bisect_left(puzzles, rating, key=lambda each: each.rating)
    first = max(0, min(middle - count // 2, len(puzzles) - count))
    return puzzles[first : first + count]
