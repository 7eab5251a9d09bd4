"""The reads of players that every connection, start and ending makes."""

from collections.abc import Collection, Iterable

from live.prepared import prepared
from players.models import Block, Player


@prepared
def players_with_ids(player_ids: Collection[int]) -> Iterable[Player]:
    return Player.objects.filter(pk__in=player_ids)


def either_blocks(one_id: int, another_id: int) -> bool:
    return bool(_blocks_between(one_id, another_id))


@prepared
def _blocks_between(one_id: int, another_id: int) -> Iterable[int]:
    return Block.objects.between(one_id, another_id).values_list("pk", flat=True)
