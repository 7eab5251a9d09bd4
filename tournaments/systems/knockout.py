"""A bracket in which the best seeds get the byes, and meet as late as they can."""

from dataclasses import replace

from tournaments.systems.records import Event, Pair, Round, pair_around

THIRD_PLACE = 1


def rounds_for(players: int) -> int:
    return max(1, (players - 1).bit_length())


def seed_order(players: int) -> list[int]:
    """From the top of the bracket. Numbers past the field are empty places."""
    order = [1]
    for _ in range(rounds_for(players)):
        order = [seed for each in order for seed in (each, 2 * len(order) + 1 - each)]
    return order


def next_round(event: Event, absent: frozenset[int], *, third_place: bool) -> Round:
    if not event.rounds:
        slots = [seed if seed <= event.players else None for seed in seed_order(event.players)]
    else:
        winners = {pair.place: pair.winner for pair in event.rounds[-1]}
        slots = [winners.get(at) for at in range(2 ** _rounds_left(event))]
    seated = [slots[at : at + 2] for at in range(0, len(slots), 2)]
    if third_place and event.rounds and _rounds_left(event) == 1:
        semis = [pair for pair in event.rounds[-1] if pair.played and pair.winner]
        semis.sort(key=lambda pair: pair.place)
        seated.append([pair.opponent_of(pair.winner or 0) for pair in semis])
    pairs = []
    for place, both in enumerate(seated):
        match [player for player in both if player]:
            case [a, b]:
                pairs.append(pair_around(a, b, absent, place))
            case [a]:
                pairs.append(Pair(a, bye=a not in absent, place=place))
    return tuple(pairs)


def _rounds_left(event: Event) -> int:
    return rounds_for(event.players) - len(event.rounds)


def with_places(event: Event) -> Event:
    """For rounds that were only listed, in any order: each pair's place follows from its seeds."""
    slots = {seed: slot for slot, seed in enumerate(seed_order(event.players))}
    rounds: list[Round] = []
    for number, pairs in enumerate(event.rounds, start=1):
        through = {pair.winner for pair in rounds[-1]} if rounds else set(event.numbers)
        for_third = number == rounds_for(event.players)
        rounds.append(
            tuple(
                replace(pair, place=slots[pair.a] >> number if pair.a in through else THIRD_PLACE)
                for pair in pairs
                if pair.a in through or (for_third and pair.b)
                if pair.b or pair.bye
            )
        )
    return replace(event, rounds=tuple(rounds))


def progress(event: Event) -> dict[int, float]:
    """How far each has come: the rounds that they got through, and a half for third place."""
    reached = dict.fromkeys(event.numbers, 0.0)
    for number, pairs in enumerate(event.rounds, start=1):
        for pair in pairs:
            for player in pair.players:
                won = player == pair.winner
                if number == rounds_for(event.players) and pair.place == THIRD_PLACE:
                    reached[player] = number - 2 + (0.5 if won else 0.25)
                else:
                    reached[player] = number - 1 + won
    return reached
