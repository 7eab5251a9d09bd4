"""The reads of series that every ending, rematch and arrival makes."""

from collections.abc import Collection, Iterable
from datetime import datetime

from live.prepared import prepared
from series.models import SeriesGame


@prepared
def of_game(game_id: str) -> Iterable[SeriesGame]:
    return SeriesGame.objects.filter(pk=game_id)


@prepared
def series_of(game_ids: Collection[str]) -> Iterable[tuple[str, int]]:
    return SeriesGame.objects.filter(pk__in=game_ids).values_list("pk", "series")


@prepared
def neighbours(game_id: str) -> Iterable[tuple[int, str | None, str | None]]:
    """A game's series, and the games before and after it."""
    return SeriesGame.objects.filter(pk=game_id).values_list("series", "previous", "successor")


@prepared
def locked(game_id: str) -> Iterable[SeriesGame]:
    return SeriesGame.objects.select_for_update(no_key=True).filter(pk=game_id)


@prepared
def undecided(player_ids: Collection[int], since: datetime) -> Iterable[tuple[str, str, int, int]]:
    """Of each recent game whose rematch is open: its id, how that stands, and its players."""
    recent = SeriesGame.objects.ended_since(since, *player_ids)
    columns = ("pk", "rematch", "game__player0", "game__player1")
    return recent.exclude(rematch__in=SeriesGame.FINAL).values_list(*columns)
