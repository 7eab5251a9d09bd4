"""The Swiss system: how many rounds, and what to do when FIDE's rules allow no pairing."""

from collections import Counter
from itertools import combinations

import networkx

from tournaments.systems.records import Event, Pair, Round

MOST_ROUNDS = 15
_BYE = 0
# In a large field, only neighbours in the standings are tried against each other.
_ALL_TRIED_UP_TO, _NEIGHBOURS = 128, 24
_REPEAT_COST = 10**9


def most_rounds(players: int) -> int:
    """With more, small fields run out of new opponents."""
    return min(MOST_ROUNDS, (players + 1) // 2)


def suggested_rounds(players: int) -> int:
    """One more than it takes to leave a single player unbeaten."""
    return min(most_rounds(players), (players - 1).bit_length() + 1, 11)


def least_bad_round(event: Event, present: list[int]) -> Round:
    """The fewest repeats and second byes, and then the closest scores."""
    points, met, had_byes = event.points(), event.meetings(), event.had_byes()
    ranked = sorted(present, key=lambda player: (-points[player], player))
    places = {player: place for place, player in enumerate(ranked)}
    reach = len(ranked) if len(ranked) <= _ALL_TRIED_UP_TO else _NEIGHBOURS
    costs = {
        (a, b): _REPEAT_COST * (frozenset((a, b)) in met) + round(2 * (points[a] - points[b])) ** 2
        for a, b in combinations(ranked, 2)
        if places[b] - places[a] <= reach
    }
    if len(ranked) % 2:
        costs |= {
            (a, _BYE): _REPEAT_COST * (a in had_byes) + round(4 * points[a]) ** 2 for a in ranked
        }
    graph = networkx.Graph()
    graph.add_weighted_edges_from((a, b, cost) for (a, b), cost in costs.items())
    places[_BYE] = len(ranked)
    matched = [sorted(pair, key=places.__getitem__) for pair in networkx.min_weight_matching(graph)]
    matched.sort(key=lambda pair: (pair[1] == _BYE, places[pair[0]]))
    starts = _starts_to_spare(event)
    return tuple(
        Pair(a, bye=1) if b == _BYE else Pair(*sorted((a, b), key=starts.__getitem__))
        for a, b in matched
    )


def _starts_to_spare(event: Event) -> Counter[int | None]:
    played = [pair for pairs in event.rounds for pair in pairs if pair.played]
    starts = Counter[int | None](pair.a for pair in played)
    starts.subtract(pair.b for pair in played)
    return starts


def irregular(event: Event, pairs: Round) -> list[Pair]:
    """The repeats and the second byes among the next round's pairs."""
    met, had_byes = event.meetings(), event.had_byes()
    return [
        pair
        for pair in pairs
        if frozenset(pair.players) in met or (pair.bye == 1 and pair.a in had_byes)
    ]
