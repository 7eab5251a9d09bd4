"""Who meets whom in a lesson."""

from collections.abc import Collection
from itertools import permutations, zip_longest

from players.models import Block, Player

Pair = tuple[Player, Player]


def spread_devices(players: list[Player], signed_in: Collection[int]) -> list[Player]:
    """In their order, but in turns one who has a device and one who has none."""
    with_one = [each for each in players if each.pk in signed_in]
    without = [each for each in players if each.pk not in signed_in]
    return [each for pair in zip_longest(with_one, without) for each in pair if each]


def pair_off(players: list[Player]) -> tuple[list[Pair], list[Player]]:
    """Neighbours in the list, but never two of whom one has blocked the other; and who is left."""
    blocks = Block.objects.filter(blocker__in=players).values_list("blocker", "blocked")
    parted, waiting = {frozenset(pair) for pair in blocks}, list(players)
    pairs, left_over = list[Pair](), list[Player]()

    def may_meet(one: Player, another: Player) -> bool:
        return {one.pk, another.pk} not in parted

    while waiting:
        one = waiting.pop(0)
        if another := next((each for each in waiting if may_meet(one, each)), None):
            waiting.remove(another)
            pairs.append((one, another))
        else:
            left_over.append(one)
    # Two who are left over because of a block change partners with the nearest pair.
    for one, another in permutations(left_over, 2):
        fits = (p for p in reversed(pairs) if may_meet(p[0], one) and may_meet(p[1], another))
        if one in left_over and another in left_over and (pair := next(fits, None)):
            pairs.remove(pair)
            pairs += [(pair[0], one), (pair[1], another)]
            left_over = [each for each in left_over if each not in (one, another)]
    return pairs, left_over
