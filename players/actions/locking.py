"""What an action does before it relies on a player."""

from collections.abc import Collection, Iterable
from datetime import datetime

from live.prepared import prepared
from live.refusals import Refusal, RefusedError
from players.models import Player
from players.rows import either_blocks


class BannedError(RefusedError):
    def __init__(self, player: Player) -> None:
        super().__init__(Refusal.BANNED)
        self.player = player


def lock_players(*player_ids: int) -> dict[int, Player]:
    """Locks the people among these players. Take these locks before any game's.

    A bot plays many games at once, so there is nothing about it to guard.
    """
    return {player.pk: player for player in _locked_people(player_ids)}


@prepared
def _locked_people(player_ids: Collection[int]) -> Iterable[Player]:
    people = Player.objects.filter(pk__in=player_ids).exclude(kind=Player.Kind.BOT)
    return people.select_for_update(no_key=True).order_by("pk")


def lock_player(player_id: int) -> Player:
    player = lock_players(player_id).get(player_id)
    if player is None:
        raise RefusedError(Refusal.NOT_A_PLAYER)
    return player


def require_may_play(*players: Player, now: datetime, despite_block: bool = False) -> None:
    """Refuses unless these players may sit at one board. Hold their locks to rely on it."""
    if any(player.is_banned(now) or player.kind == Player.Kind.DELETED for player in players):
        raise BannedError(players[0]) if len(players) == 1 else RefusedError(Refusal.CANNOT_MEET)
    people = [player.pk for player in players if not player.is_bot]
    if len(people) == 2 and not despite_block and either_blocks(*people):
        raise RefusedError(Refusal.CANNOT_MEET)
