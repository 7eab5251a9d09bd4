"""The opening book: what Perfect may play above `EXACT_STONES`, and the first positions' values.

The file is a NumPy archive. Each of its two mappings is stored as the gaps between its sorted keys,
with their bytes regrouped by significance, which is what makes them compress.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from bots.rows import PITS
from bots.solver.ranks import rank
from games.rules.mangala import STONES

FORMAT = 1
SHIPPED = Path(__file__).with_name("book.npz")
# With this many stones in play or fewer, Perfect searches to the end instead.
EXACT_STONES = 28


def move_key(mine: int, theirs: int, lead: int) -> int:
    """`lead` is the mover's store less the other's. It decides whether a move wins or draws."""
    return int(rank(mine, theirs)) << 6 | (lead + STONES) // 2


def pack_pits(pits: list[int]) -> int:
    return sum(1 << pit for pit in pits)


def unpack_pits(bits: int) -> list[int]:
    return [pit for pit in range(PITS) if bits >> pit & 1]


@dataclass(frozen=True)
class SortedMap:
    keys: NDArray[np.int64]
    values: NDArray[np.int16]

    @classmethod
    def of(cls, mapping: Mapping[int, int]) -> Self:
        keys = sorted(mapping)
        return cls(np.array(keys, np.int64), np.array([mapping[key] for key in keys], np.int16))

    @classmethod
    def expand(cls, gaps: NDArray[np.uint8], values: NDArray[np.int16]) -> Self:
        return cls(np.cumsum(gaps.T.copy().view("<i8")), values)

    def gaps(self) -> NDArray[np.uint8]:
        gaps = np.diff(self.keys, prepend=0).astype("<i8")
        return gaps.view(np.uint8).reshape(-1, 8).T.copy()

    def get(self, key: int) -> int | None:
        place = self.keys.searchsorted(key)
        found = place < len(self.keys) and self.keys[place] == key
        return int(self.values[place]) if found else None

    def as_dict(self) -> dict[int, int]:
        return dict(zip(self.keys.tolist(), self.values.tolist(), strict=True))


@dataclass(frozen=True)
class Book:
    # From `move_key` to a bit for each pit that Perfect may choose.
    moves: SortedMap
    # From a position's rank to `value << 3 | a best pit`.
    openings: SortedMap

    def pits(self, mine: int, theirs: int, lead: int) -> list[int]:
        """None, in a position that Perfect's own games never reach."""
        return unpack_pits(self.moves.get(move_key(mine, theirs, lead)) or 0)

    def opening(self, mine: int, theirs: int) -> tuple[int, int] | None:
        """The exact value and a best pit."""
        entry = self.openings.get(rank(mine, theirs))
        return None if entry is None else (entry >> 3, entry & 7)

    def save(self, path: Path) -> None:
        draft = path.with_name(f"{path.name}.part")
        with draft.open("wb") as file:
            np.savez_compressed(
                file,
                format=FORMAT,
                move_gaps=self.moves.gaps(),
                moves=self.moves.values.astype(np.uint8),
                opening_gaps=self.openings.gaps(),
                openings=self.openings.values,
            )
        draft.replace(path)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as file:
            if file["format"] != FORMAT:
                raise ValueError(f"the book's format is {file['format']}, not {FORMAT}")
            return cls(
                SortedMap.expand(file["move_gaps"], file["moves"]),
                SortedMap.expand(file["opening_gaps"], file["openings"]),
            )


@cache
def shipped_book() -> Book:
    return Book.load(SHIPPED)
