"""The exact search's inner loop, which answers one question: can the mover gain this much?

`memory` is a transposition table of proven bounds. An entry is one integer: the position's rank,
the logarithm of the work that it saves, and the two bounds.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from bots.rows import PITS, play, stones_in_pit, stones_in_row
from bots.solver.endgames import EndgameTable
from bots.solver.estimates import STONE, estimate
from bots.solver.ranks import rank
from games.rules.mangala import STONES

Integers = NDArray[np.int64]

NODES, NODE_LIMIT = range(2)
_RANK_SHIFT, _WORK_SHIFT, _HIGH_SHIFT = 20, 14, 7
WORK_BITS = 0x3F << _WORK_SHIFT
# A node keeps its six moves' promises in one integer.
_PROMISE_BITS = 10
_PROMISE = (1 << _PROMISE_BITS) - 1
_A_BANKED_STONE = 3 * STONE + STONE // 4
_TABLE = "Array(int8, 1, 'C', readonly=True)"
# Nothing here allocates, so numba need not count references to the arrays at every call.
_OPTIONS: dict[str, Any] = {"cache": True, "nogil": True, "_nrt": False}


def _prefetch(typing_context: Any, array: Any, index: Any) -> Any:
    """Asks the processor for an element that will be read soon."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
        builder.call(function, [address, *map(cgutils.int32_t, (0, 3, 1))])
        return context.get_dummy_value()

    return types.void(array, index), generate


prefetch: Any = intrinsic(_prefetch)


@njit("int64(int64, int64[::1])", **_OPTIONS)
def _bucket(key: int, memory: Integers) -> int:
    """The first of two slots. It keeps the costlier entry, and the second takes any."""
    return key * 0x2545F4914F6CDD1D >> 32 & len(memory) - 2


@njit("UniTuple(int64, 2)(int64, int64, int64[::1])", **_OPTIONS)
def _recall(key: int, stones: int, memory: Integers) -> tuple[int, int]:
    slot = _bucket(key, memory)
    entry = memory[slot] if memory[slot] >> _RANK_SHIFT == key else memory[slot + 1]
    if entry >> _RANK_SHIFT != key:
        return -stones, stones
    return (entry & 0x7F) - STONES, (entry >> _HIGH_SHIFT & 0x7F) - STONES


@njit("void(int64, int64, int64, int64, int64[::1])", **_OPTIONS)
def _remember(key: int, low: int, high: int, nodes: int, memory: Integers) -> None:
    known_low, known_high = _recall(key, STONES, memory)
    low, high, work = max(low, known_low), min(high, known_high), 0
    while nodes >> work:
        work += 1
    slot = _bucket(key, memory)
    first = memory[slot]
    if first >> _RANK_SHIFT == key:
        work = max(work, first >> _WORK_SHIFT & 0x3F)
    elif first >> _WORK_SHIFT & 0x3F > work:
        slot += 1
    else:
        memory[slot + 1] = first
    bounds = high + STONES << _HIGH_SHIFT | low + STONES
    memory[slot] = key << _RANK_SHIFT | work << _WORK_SHIFT | bounds


@njit("int64(int64, int64, int64, boolean)", **_OPTIONS)
def _promise(mine: int, theirs: int, gain: int, again: bool) -> int:
    """How soon to try the move that led here, from 1 to `_PROMISE`.

    Any move that reaches the goal will do, and the best is seldom the cheapest to prove: banking
    stones and leaving few replies shrink its tree. Looking ahead made the search larger.
    """
    promise = gain * _A_BANKED_STONE
    if again:
        promise += estimate(mine, theirs) + STONE
    else:
        promise -= estimate(theirs, mine)
        for reply in range(PITS):
            promise += STONE // 2 if stones_in_pit(theirs, reply) == 0 else -STONE // 2
    return max(1, min(_PROMISE, promise // 2 + _PROMISE // 4))


@njit("int64(int64)", **_OPTIONS)
def _most_promising(promises: int) -> int:
    most = 0
    for pit in range(PITS):
        most = max(most, (promises >> _PROMISE_BITS * pit & _PROMISE) << 3 | pit)
    return most & 7


@njit(f"UniTuple(int64, 2)(int64, int64, int64, {_TABLE}, int64[::1])", **_OPTIONS)
def _look_up_moves(
    mine: int, theirs: int, goal: int, table: EndgameTable, memory: Integers
) -> tuple[int, int]:
    """The best bound among the moves that need no search, and the promise of each that does."""
    # Waiting for memory is most of a node's cost, so all the waits overlap, and do the guessing.
    promises = 0
    for pit in range(PITS):
        if stones_in_pit(mine, pit):
            my_next, their_next, gain, again = play(mine, theirs, pit)
            key = rank(my_next, their_next) if again else rank(their_next, my_next)
            if key < len(table):
                prefetch(table, key)
            else:
                prefetch(memory, _bucket(key, memory))
                promises |= _promise(my_next, their_next, gain, again) << _PROMISE_BITS * pit

    best = -STONES
    for pit in range(PITS):
        if stones_in_pit(mine, pit):
            my_next, their_next, gain, again = play(mine, theirs, pit)
            key = rank(my_next, their_next) if again else rank(their_next, my_next)
            if key < len(table):
                low = high = table[key] + 0
            else:
                low, high = _recall(key, stones_in_row(my_next + their_next), memory)
            low, high = (gain + low, gain + high) if again else (gain - high, gain - low)
            if low >= goal:
                return low, 0
            if high < goal:
                best = max(best, high)
                promises &= ~(_PROMISE << _PROMISE_BITS * pit)
    return best, promises


@njit(f"int64(int64, int64, int64, {_TABLE}, int64[::1], int64[::1])", **_OPTIONS)
def bound(
    mine: int, theirs: int, goal: int, table: EndgameTable, memory: Integers, counters: Integers
) -> int:
    """A lower bound on the value if it reaches `goal`, and otherwise an upper bound below `goal`.

    Values have the parity of the stones in play, and so must `goal`. The answer means nothing once
    the nodes are past their limit.
    """
    counters[NODES] += 1
    first_node = counters[NODES]
    stones = stones_in_row(mine + theirs)
    best, promises = _look_up_moves(mine, theirs, goal, table, memory)
    while promises and best < goal:
        pit = _most_promising(promises)
        promises &= ~(_PROMISE << _PROMISE_BITS * pit)
        my_next, their_next, gain, again = play(mine, theirs, pit)
        if again:
            value = gain + bound(my_next, their_next, goal - gain, table, memory, counters)
        else:
            value = gain - bound(their_next, my_next, gain - goal + 2, table, memory, counters)
        if counters[NODES] > counters[NODE_LIMIT]:
            return 0
        best = max(best, value)
    low, high = (best, stones) if best >= goal else (-stones, best)
    _remember(rank(mine, theirs), low, high, counters[NODES] - first_node, memory)
    return best
