"""The three systems, on small events worked out by hand and on many made up by chance."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import networkx
import pytest

from tournaments.systems import knockout, swiss
from tournaments.systems.pairing import Draw, cycle_length, next_round
from tournaments.systems.ranking import USUAL_ORDER, applying_to, standings
from tournaments.systems.records import Event, Pair, Result, System

RESULTS = ["1-0"] * 6 + ["0-1"] * 5 + ["1/2"] * 3 + ["+-", "-+", "--"]


@pytest.fixture(autouse=True)
def silence(capfd):
    """What gacrux printed would end up among a command's answers."""
    yield
    assert capfd.readouterr() == ("", "")


def after(event, pairs, result_of):
    played = (replace(p, result=p.result or Result(result_of(p))) if p.b else p for p in pairs)
    return replace(event, rounds=(*event.rounds, tuple(played)))


def better_seed(pair):
    return "1-0" if pair.a < pair.b else "0-1"


def seats(pairs):
    return [pair.players for pair in pairs]


def table_of(event):
    return standings(event, applying_to(event.system, USUAL_ORDER))


def ranks(event):
    return {each.player: each.rank for each in table_of(event)}


def test_first_swiss_round_sets_the_top_half_against_the_bottom_with_starts_in_turn():
    draw = Draw(Event(System.SWISS, 7, ()), 3)
    assert next_round(draw) == (Pair(1, 4), Pair(5, 2), Pair(3, 6), Pair(7, bye=1))
    assert seats(next_round(replace(draw, top_seed_starts=False)))[:2] == [(4, 1), (2, 5)]


def test_winners_meet_winners_and_whoever_started_goes_second():
    event = Event(System.SWISS, 4, ())
    event = after(event, next_round(Draw(event, 2)), better_seed)
    assert seats(next_round(Draw(event, 2))) == [(2, 1), (3, 4)]


def test_absent_player_gets_no_bye():
    pairs = next_round(Draw(Event(System.SWISS, 5, ()), 3, frozenset({2})))
    assert seats(pairs) == [(1, 4), (5, 3)]


@pytest.mark.parametrize(("result", "announced"), [("1-0", 1), ("+-", 0)])
def test_second_meeting_is_announced_unless_the_first_was_forfeited(result, announced):
    event = Event(System.SWISS, 4, ((Pair(1, 2, Result(result)), Pair(3, 4, Result.DRAW)),))
    pairs = next_round(Draw(event, 2, frozenset({3, 4})))
    assert [set(each) for each in seats(pairs)] == [{1, 2}]
    assert len(swiss.irregular(event, pairs)) == announced


@pytest.mark.parametrize(("players", "most"), [(2, 1), (3, 2), (6, 3), (13, 7), (1050, 15)])
def test_swiss_has_at_most_half_as_many_rounds_as_players(players, most):
    assert swiss.most_rounds(players) == most
    assert 1 <= swiss.suggested_rounds(players) <= most


def fewest_irregular(present, met, had_byes):
    graph = networkx.Graph(pair for pair in combinations(present, 2) if frozenset(pair) not in met)
    if len(present) % 2:
        graph.add_edges_from((each, "bye") for each in present if each not in had_byes)
    return (len(present) + 1) // 2 - len(networkx.max_weight_matching(graph, maxcardinality=True))


def swiss_by_chance(players, total, chance, dutch):
    """Returns how many repeats and second byes there were."""
    event = Event(System.SWISS, max(2, players - chance.randint(0, 2)), ())
    met, had_byes, count, away = set(), set(), 0, chance.choice([0, 0.1, 0.4])
    for _ in range(total):
        absent = frozenset(each for each in event.numbers if chance.random() < away)
        present = [each for each in event.numbers if each not in absent]
        pairs = next_round(Draw(event, total, absent), dutch=dutch)
        assert sorted(each for pair in pairs for each in pair.players) == present
        assert [pair.bye for pair in pairs if not pair.b] == [1] * (len(present) % 2)
        odd = [p for p in pairs if (frozenset(p.players) in met if p.b else p.a in had_byes)]
        assert len(odd) == fewest_irregular(present, met, had_byes)
        assert swiss.irregular(event, pairs) == odd
        event = after(event, pairs, lambda _: chance.choice(RESULTS))
        met |= {frozenset(p.players) for p in event.rounds[-1] if p.result in RESULTS[:14]}
        had_byes |= {pair.a for pair in pairs if not pair.b}
        event, count = replace(event, players=min(players, event.players + 1)), count + len(odd)
    assert next_round(Draw(event, total)) == ()
    points = [each.points for each in table_of(event)]
    assert points == sorted(points, reverse=True)
    return count


@pytest.mark.parametrize("players", range(2, 61))
def test_swiss_pairs_everyone_present_once_and_repeats_only_when_it_must(players):
    total = min(swiss.most_rounds(players), 7 if players < 20 else 4)
    swiss_by_chance(players, total, random.Random(players), dutch=True)


@pytest.mark.parametrize("dutch", [True, False])
def test_small_field_with_too_many_rounds_has_the_fewest_repeats(dutch):
    chance = random.Random(1)
    assert sum(swiss_by_chance(n, n + 1, chance, dutch) for n in [*range(2, 9)] * 3) > 20


def test_quicker_way_pairs_a_large_field_without_repeats():
    assert swiss_by_chance(131, 2, random.Random(1), dutch=False) == 0


@pytest.mark.parametrize("system", System)
@pytest.mark.parametrize("players", [2, 3, 6])
@pytest.mark.parametrize("fate", ["absent", "--", "+-"])
def test_event_in_which_nothing_is_played_can_be_paired_and_ranked(system, players, fate):
    event = Event(system, players, ())
    total = knockout.rounds_for(players) if system is System.KNOCKOUT else 3
    for number in range(total):
        assert len(table_of(event)) == players
        absent = frozenset(event.numbers if fate == "absent" and number < 2 else ())
        pairs = next_round(Draw(event, total, absent, third_place=True))
        event = after(event, pairs, lambda _: "1-0" if fate == "absent" else fate)
    assert sorted(ranks(event)) == list(event.numbers)


def test_round_robin_of_four_follows_the_berger_table():
    event = Event(System.ROUND_ROBIN, 4, ())
    for expected in ([(1, 4), (2, 3)], [(4, 3), (1, 2)], [(2, 4), (3, 1)], []):
        pairs = next_round(Draw(event, 3))
        assert seats(pairs) == expected
        event = after(event, pairs, better_seed)


@pytest.mark.parametrize("players", range(2, 61))
def test_round_robin_meets_everyone_once_and_then_again_with_the_other_start(players):
    chance, length = random.Random(players), cycle_length(players)
    event = Event(System.ROUND_ROBIN, players, ())
    for _ in range(2 * length):
        absent = frozenset(each for each in event.numbers if chance.random() < 0.1)
        pairs = next_round(Draw(event, 2 * length, absent))
        assert sorted(each for pair in pairs for each in pair.players) == list(event.numbers)
        for pair in pairs:
            assert (pair.result is not None) == bool(pair.b and absent & {*pair.players})
            assert not any(pair.points_of(each) for each in absent & {*pair.players})
            assert pair.bye == 0
        event = replace(event, rounds=(*event.rounds, pairs))
    first, second = (
        [pair.players for pairs in half for pair in pairs if pair.b]
        for half in (event.rounds[:length], event.rounds[length:])
    )
    assert sorted(tuple(sorted(each)) for each in first) == list(combinations(event.numbers, 2))
    assert sorted(second) == sorted(each[::-1] for each in first)
    starts = Counter(a for a, _ in first)
    assert max(starts.values()) - min(starts[each] for each in event.numbers) <= 1


def knockout_of(players, result_of=better_seed, third_place=False):
    event, total = Event(System.KNOCKOUT, players, ()), knockout.rounds_for(players)
    while len(event.rounds) < total:
        event = after(event, next_round(Draw(event, total, third_place=third_place)), result_of)
    return event


def test_best_seeds_get_the_byes_and_meet_last():
    event = knockout_of(6, third_place=True)
    assert [seats(pairs) for pairs in event.rounds] == [
        [(1,), (4, 5), (2,), (3, 6)],
        [(1, 4), (2, 3)],
        [(1, 2), (4, 3)],
    ]
    assert ranks(event) == {1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 5}


def test_without_a_match_for_it_third_place_is_shared():
    assert ranks(knockout_of(4)) == {1: 1, 2: 2, 3: 3, 4: 3}


def test_double_forfeit_gives_the_next_opponent_a_bye():
    event = knockout_of(4, lambda pair: "--" if pair.a == 1 else "0-1", third_place=True)
    assert event.rounds[1] == (Pair(3, bye=1), Pair(2, bye=1, place=knockout.THIRD_PLACE))
    assert [each.player for each in table_of(event)] == [3, 2, 1, 4]


@pytest.mark.parametrize("players", range(2, 61))
def test_knockout_pairs_whoever_won_and_reads_the_same_in_any_order(players):
    chance, total = random.Random(players), knockout.rounds_for(players)
    event, through = Event(System.KNOCKOUT, players, ()), list(range(1, players + 1))
    for number in range(1, total + 1):
        absent = frozenset(each for each in event.numbers if chance.random() < 0.1)
        pairs = next_round(Draw(event, total, absent, third_place=True))
        listed = tuple(
            tuple(replace(pair, place=0) for pair in chance.sample(each, len(each)))
            for each in event.rounds
        )
        reread = knockout.with_places(replace(event, rounds=listed))
        assert next_round(Draw(reread, total, absent, third_place=True)) == pairs
        main = [pair for pair in pairs if number < total or pair.place == 0]
        assert sorted(each for pair in main for each in pair.players) == through
        event = after(event, pairs, lambda _: chance.choice([r for r in RESULTS if r != "1/2"]))
        through = sorted(pair.winner for pair in event.rounds[-1][: len(main)] if pair.winner)
        assert not absent & {*through}
    if through:
        assert [player for player, rank in ranks(event).items() if rank == 1] == through
