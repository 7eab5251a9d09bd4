"""What tournaments ask of the apps above. `mangala_site/hooks.py` lists the steps."""

from live.hooks import Hook, Question
from tournaments.models import Tournament


@Hook
def before_entry(*, player_id: int, tournament: Tournament) -> None:
    """They would take a seat in it themselves. A step may refuse."""


@Question
def naming(
    *, tournament_id: int, viewer_id: int | None, to_keep: bool, names: dict[int, str]
) -> None:
    """A step adds, by player, what this viewer calls entrants whose names are held elsewhere.

    `to_keep` is for a file, and for whoever came without the code.
    """


@Question
def seeding(*, tournament: Tournament, by: int, ratings: dict[int, float]) -> None:
    """A step adds, by player, ratings that this organiser may see and that are not public."""


@Question
def linking(*, tournament_id: int, viewer_id: int, classes: dict[str, str]) -> None:
    """A step adds the names of this teacher's classes that have entrants, by their addresses."""
