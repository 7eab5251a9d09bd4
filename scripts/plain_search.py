"""The solver's own source, run by the interpreter, for the benchmark to compare with.

It gets Python's integers throughout. NumPy's would make it slower than plain Python need be.
"""

from collections.abc import Callable
from types import FunctionType
from typing import Any

import numpy as np

from bots.solver.bounds import bound


def plain_bound() -> Callable[..., int]:
    """Like `bounds.bound`, on a memoryview of the table and two lists."""
    namespaces: dict[str, dict[str, Any]] = {}

    def plain(value: Any) -> Any:
        if isinstance(value, np.ndarray):
            return {i if len(i) > 1 else i[0]: int(n) for i, n in np.ndenumerate(value)}
        if not hasattr(value, "py_func"):
            return value
        function = value.py_func
        if function.__module__ not in namespaces:
            namespace = namespaces[function.__module__] = {}
            namespace |= {name: plain(each) for name, each in function.__globals__.items()}
            namespace["prefetch"] = lambda array, index: None
        return FunctionType(function.__code__, namespaces[function.__module__])

    found: Callable[..., int] = plain(bound)
    return found
