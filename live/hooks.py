"""Lets a lower app call higher ones without importing them."""

from collections.abc import Callable
from typing import Generic, ParamSpec

from django.db import connection

P = ParamSpec("P")


class Hook(Generic[P]):
    """Decorates an empty function, whose signature each step must have."""

    in_transaction = True

    def __init__(self, signature: Callable[P, None]) -> None:
        self.steps: tuple[Callable[P, None], ...] = ()

    def runs(self, *steps: Callable[P, None]) -> None:
        assert not self.steps, "mangala_site/hooks.py lists all of a hook's steps at once"
        self.steps = steps

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> None:
        assert connection.in_atomic_block or not self.in_transaction
        for step in self.steps:
            step(*args, **kwargs)


class Question(Hook[P]):
    """A hook whose steps only read, and answer no by refusing."""

    in_transaction = False
