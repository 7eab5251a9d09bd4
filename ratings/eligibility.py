"""Which games are rated."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta

from games.models import Game
from live.prepared import prepared
from players.models import Player

PAIRS_GAMES_A_DAY = 10
# Tic-Tac-Toe's and Four in a Row's are their quickest wins.
LEAST_PLIES = {"mangala.1": 6, "ttt.1": 5, "four_in_a_row.1": 7, "chess.1": 6}
_FORFEITS = ("no_show", "organiser")


def settle_terms(*, game: Game, now: datetime) -> None:
    """A game that can't be rated is played all the same, and says that it is not."""
    terms = game.terms
    if not terms.rated:
        return
    kinds = {player.kind for player in game.players if player}
    alike = kinds in ({Player.Kind.MEMBER}, {Player.Kind.PUPIL})
    helped = terms.help or terms.take_backs or _members_share(game)
    if not alike or helped or _have_played_enough(game, now):
        game.unrate()
    else:
        game.set_terms(replace(terms, in_school=Player.Kind.PUPIL in kinds))


def unrate_if_shared(*, game: Game) -> None:
    """Before it is stored."""
    if game.terms.rated and _members_share(game):
        game.unrate()


def _members_share(game: Game) -> bool:
    """Anyone can organise an event, and so let one member make both players' moves."""
    return game.shared_at is not None and game.player_at(0).is_member


def _have_played_enough(game: Game, now: datetime) -> bool:
    one_id, another_id = game.player_ids
    return len(_rated_games(one_id, another_id, now - timedelta(days=1))) >= PAIRS_GAMES_A_DAY


@prepared
def _rated_games(one_id: int, another_id: int, since: datetime) -> Iterable[str]:
    lately = Game.objects.between(one_id, another_id).filter(started_at__gt=since)
    rated = lately.with_terms(rated=True).exclude(
        status=Game.Status.FINISHED, rated_at__isnull=True
    )
    return rated.values_list("pk", flat=True)


def counts(game: Game) -> bool:
    """Leaving counts, or whoever was losing would only have to close the tab."""
    played = game.has_result and len(game.moves) >= LEAST_PLIES[game.rules_key]
    return game.terms.rated and played and game.reason not in _FORFEITS
