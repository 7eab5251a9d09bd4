"""Moments in a game's life. `mangala_site/hooks.py` lists what happens at each."""

from collections.abc import Iterable
from datetime import datetime

from games.models import Game, Search
from games.rules.protocol import Seat
from live.hooks import Hook, Question


@Hook
def before_challenge(*, game: Game, now: datetime) -> None:
    """Nothing is stored yet. A step may refuse, or change the terms."""


@Hook
def before_start(*, game: Game, now: datetime) -> None:
    """Both seats are filled, and nothing is stored yet. A step may refuse, or change the terms."""


@Hook
def before_search(*, search: Search) -> None:
    """Nothing is stored yet. A step may give it a rating."""


@Hook
def game_started(*, game: Game, previous: Game | None) -> None:
    """`previous` is the game that this one follows, as its rematch or as the next set."""


@Hook
def players_moved_on(*, player_ids: list[int], now: datetime) -> None:
    """They have left whatever they were waiting for, for a game, a search or an invitation."""


@Hook
def game_changed(*, game: Game) -> None:
    """Any stored change, the start and the end among them."""


@Hook
def game_reseated(*, game: Game) -> None:
    """One of its seats has gone to another player."""


@Hook
def before_sharing(*, game: Game, now: datetime) -> None:
    """It is about to be played on one device. Only its players are locked. A step may refuse."""


@Hook
def game_shared(*, game: Game) -> None:
    """Both of its players are at one device now. It is locked, and about to be stored."""


@Hook
def games_ending(*, player_ids: Iterable[int]) -> None:
    """Several games of theirs, all locked, are about to end."""


@Hook
def game_ended(*, game: Game) -> None:
    """In any way, also before it began."""


@Hook
def break_left(*, game: Game, seat: Seat, now: datetime) -> None:
    """A player walks away between this game and the next set."""


@Hook
def break_called_off(*, game: Game, now: datetime) -> None:
    """No set will follow this game, and nobody is to blame."""


@Hook
def game_annulled(*, game: Game) -> None:
    """Or its result was restored."""


@Question
def before_help(*, player_id: int, now: datetime) -> None:
    """They ask for hints, a review or a bot's moves. A step may refuse."""
