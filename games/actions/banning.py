"""What a ban does to a player's games."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from games import hooks
from games.actions.storing import finish, lock_unfinished, store
from games.models import Game, Search
from games.rules.protocol import other
from players.models import Player

LONGEST_HELD_BAN = timedelta(days=7)


@dataclass(frozen=True)
class BanEffects:
    ended: list[Game]
    held: list[Game]


def ban_effects(*, player_id: int, until: datetime | None, now: datetime) -> BanEffects:
    """What a ban would do if it began now. `until` is None for one for good."""
    games = Game.objects.unfinished().played_by(player_id).with_players().order_by("created_at")
    return _effects(games, player_id, until, now)


def settle_games_of_banned(*, player_id: int, now: datetime) -> None:
    end_games_of(player_id=player_id, until=Player.objects.get(pk=player_id).banned_until, now=now)


def end_games_of(*, player_id: int, now: datetime, until: datetime | None = None) -> None:
    """Games at leisure are held if the player is back soon, at `until`. Hold the player's lock."""
    Search.objects.filter(player=player_id).delete()
    effects = _effects(lock_unfinished(Game.objects.played_by(player_id)), player_id, until, now)
    hooks.games_ending(player_ids={pk for game in effects.ended for pk in game.player_ids})
    for game in effects.ended:
        seat = game.seat_of(player_id)
        if game.status == Game.Status.ACTIVE and seat is not None:
            finish(game, Game.Ending.LEFT, winner=other(seat), now=now)
        else:
            finish(game, Game.Ending.ABORTED, winner=None, now=now)
    for game in effects.held:
        assert until is not None
        spared_until = until + timedelta(seconds=game.terms.move_within_s)
        # The opponent may be banned for longer.
        game.spared_until = max(spared_until, game.spared_until or spared_until)
        store(game, now)


def _effects(
    games: Iterable[Game], player_id: int, until: datetime | None, now: datetime
) -> BanEffects:
    short = until is not None and until - now <= LONGEST_HELD_BAN
    effects = BanEffects(ended=[], held=[])
    for game in games:
        # A mesh player's client knows nothing of a ban, and would go on moving.
        can_wait = not any(each and each.pk == player_id and each.is_mesh for each in game.players)
        held = short and can_wait and game.terms.at_leisure and game.status == Game.Status.ACTIVE
        (effects.held if held else effects.ended).append(game)
    return effects
