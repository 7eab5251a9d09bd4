"""Moments in a match's life. `mangala_site/hooks.py` lists what happens at each."""

from games.models import Game
from live.hooks import Hook


@Hook
def ended_in_break(*, game: Game) -> None:
    """`game` is its last set. Any other end of a match is also that of a game."""
