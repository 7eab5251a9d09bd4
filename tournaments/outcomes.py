"""What a board's games on screens come to. `game` is always its latest set."""

from collections.abc import Sequence

from games.models import Game
from games.rules.protocol import SEATS
from series.match_states import matches_of
from tournaments.models import Tournament
from tournaments.systems.records import Result, System

Score = Sequence[float] | None


def was_played(game: Game) -> bool:
    """Otherwise whoever loses the board has forfeited it."""
    had_its_end = game.has_result and game.ending != Game.Ending.LEFT
    return game.both_moved or had_its_end or game.in_series.number > 1


def result_of(game: Game) -> Result | None:
    """None while it goes on, and if it stopped without one."""
    if game.goes_on:
        return None
    match = matches_of([game]).get(game.pk)
    if match["ending"] == "stopped" if match else not game.result_stands:
        return None
    return Result.of(match["winner"] if match else game.winner, forfeit=not was_played(game))


def needs_deciding_set(tournament: Tournament, game: Game) -> bool:
    return tournament.system is System.KNOCKOUT and result_of(game) is Result.DRAW


def final_result(tournament: Tournament, game: Game | None) -> Result | None:
    return None if game is None or needs_deciding_set(tournament, game) else result_of(game)


def scores_of(game: Game, result: Result) -> tuple[Score, Score]:
    """Its sets, deciding ones too, and their stones."""
    if not result.played:
        return None, None
    games = [g for g in Game.objects.filter(in_series__series__games=game.pk) if g.result_stands]
    winners = [each.winner for each in games]
    sets = [winners.count(seat) + winners.count(None) / 2 for seat in SEATS]
    stones = [sum(each.score[seat] for each in games if each.score) for seat in SEATS]
    # Whoever gave up may have been ahead.
    return sets if Result.of_score(sets) is result else None, stones if game.score else None
