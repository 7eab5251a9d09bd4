"""Rounds and results, on wooden boards."""

import pytest

from live.refusals import Refusal
from tests.scripted import T0, refused
from tests.tournaments.scripted import ScriptedEvent
from tournaments import tables
from tournaments.actions import entering, organising, rounds
from tournaments.models import Pairing, Tournament
from tournaments.names import Named
from tournaments.systems.pairing import next_round

pytestmark = pytest.mark.django_db


def boards(event):
    """Who starts round one of a Swiss event is drawn by lot."""
    return [tuple(sorted(pair)) for pair in event.pairs]


def swap(event, one, another):
    ids = {"one": event.entrant(one).pk, "another": event.entrant(another).pk}
    event.do(rounds.swap, round_id=event.preview(), **ids)


def meetings(event):
    return sorted(
        tuple(sorted(p.players)) for each in event.sheet.event.rounds for p in each if p.b
    )


@pytest.mark.parametrize(
    ("format", "players", "length"),
    [("swiss", 13, 5), ("round_robin", 5, 5), ("double_round_robin", 2, 2), ("knockout", 5, 3)],
)
def test_best_player_wins(format, players, length):
    event = ScriptedEvent(players, format=format).play_out()
    assert (len(event.sheet.rounds), event.ranking[0], event.ranking[1][0]) == (length, (1, 1), 2)
    with refused(Refusal.TOURNAMENT_OVER):
        event.preview()


def test_asking_and_starting_twice_is_doing_it_once():
    event = ScriptedEvent(4)
    preview = event.preview()
    assert (event.preview(), event.tournament.state) == (preview, "entry")
    for _ in range(2):
        event.do(rounds.start_round, round_id=preview)
    assert (Pairing.objects.count(), event.log.count("round_started")) == (2, 1)
    event.close_round()
    with refused(Refusal.OUT_OF_DATE):
        event.do(rounds.request_round, number=1)


def test_round_closes_only_when_every_result_is_in():
    event = ScriptedEvent(4, rounds_chosen=1).start().enter("1-0")
    assert event.tournament.state == "running"
    for attempt in (event.preview, lambda: event.do(organising.end_early, on=True)):
        with refused(Refusal.ROUND_OPEN):
            attempt()
    assert event.enter("--", 2).tournament.state == "finished"
    assert event.enter(None, 2).tournament.state == "running"


def test_round_needs_two_players_and_a_length_that_fits_them():
    event = ScriptedEvent(2)
    event.mark(2, "absent")
    with refused(Refusal.TOO_FEW_ENTRANTS):
        event.preview()
    with refused(Refusal.TOO_MANY_ROUNDS):
        ScriptedEvent(6, rounds_chosen=4).preview()


def test_pairs_for_a_field_that_has_changed_are_not_started():
    event = ScriptedEvent(4)
    row = event.call(rounds.request_round, number=1)
    draw, ids = rounds.draw_for(round_id=row.pk, now=T0)
    event.to_entrant(entering.remove_entrant, 4)
    rounds.store_pairs(round_id=row.pk, pairs=next_round(draw), ids=ids, now=T0)
    with refused(Refusal.FIELD_CHANGED):
        event.start()
    event.preview(again=True)
    assert boards(event.start()) == [(1, 2), (3,)]


def test_swap_moves_a_bye_and_its_point():
    event = ScriptedEvent(5)
    swap(event, 1, 5)
    assert (boards(event.start()), event.points) == ([(3, 5), (2, 4), (1,)], [1, 0, 0, 0, 0])


def test_repeat_that_a_swap_makes_is_announced():
    event = ScriptedEvent(4).start().close_round()
    swap(event, 2, 3)
    assert len(event.sheet.irregular(event.sheet.coming)) == 2


def test_swap_in_a_round_robin_still_meets_everyone_once():
    event = ScriptedEvent(5, format="round_robin")
    swap(event, 1, 3)
    event.start().close_round()
    with refused(Refusal.SCHEDULE_FIXED):
        swap(event, 1, 3)
    assert meetings(event.play_out()) == [(a, b) for a in range(1, 6) for b in range(a + 1, 6)]


def test_swap_in_a_knockout_moves_the_forfeit_with_whoever_is_absent():
    event = ScriptedEvent(4, format="knockout")
    event.mark(4, "absent")
    swap(event, 4, 3)
    assert [event.start().board(1).result, event.board(2).result] == ["", "+-"]


def test_round_without_results_goes_back_to_its_preview_and_then_away():
    event = ScriptedEvent(5).start().enter("1-0")
    with refused(Refusal.ROUND_HAS_RESULTS):
        event.undo()
    pairs = event.enter(None).pairs
    event.undo()
    assert (event.tournament.state, event.pairs, sum(event.points)) == ("entry", pairs, 0)
    event.undo()
    assert not Pairing.objects.exists()


def test_later_pairings_stand_after_a_correction_and_standings_follow_it():
    event = ScriptedEvent(4, format="round_robin").start().close_round().start()
    pairs = event.pairs
    event.enter("0-1", round=1)
    assert (event.pairs, event.points) == (pairs, [0, 1, 0, 1])
    assert event.ranking == [(1, 2), (1, 4), (3, 1), (3, 3)]
    with refused(Refusal.OUT_OF_DATE):
        event.enter(None, round=1)


def test_correction_marks_the_preview():
    event = ScriptedEvent(4, format="knockout").start().close_round()
    event.preview()
    assert event.enter("0-1", round=1).sheet.coming.row.outdated == "results"
    event.preview(again=True)
    assert event.pairs == [(4, 2)]


def test_result_that_was_not_seen_is_not_overwritten():
    event = ScriptedEvent(2, sets=3).start().enter("1-0", sets=[2, 1])
    for result in ("0-1", None):
        with refused(Refusal.RESULT_CHANGED):
            event.enter(result, seen=0)
    assert event.enter("1-0", seen=0).board().sets == [2, 1]
    assert event.log.count("result") == 1


@pytest.mark.parametrize(
    ("result", "scores"),
    [
        ("1-0", {"sets": [1, 2]}),
        ("1-0", {"sets": [3, 1]}),
        ("1-0", {"sets": [2, 0.5]}),
        ("1/2", {"sets": [0, 0]}),
        ("+-", {"sets": [2, 0]}),
        ("+-", {"stones": [30, 18]}),
        ("1-0", {"stones": [100, 45]}),
    ],
)
def test_score_must_fit_its_result(result, scores):
    with refused(Refusal.BAD_SCORE):
        ScriptedEvent(2, sets=3).start().enter(result, **scores)


@pytest.mark.parametrize("result", ["1/2", "0-1"])
def test_stones_of_one_whole_set_must_fit_its_result(result):
    event = ScriptedEvent(2).start()
    with refused(Refusal.BAD_SCORE):
        event.enter(result, stones=[30, 18])
    assert event.enter(result, stones=[20, 9]).board().result == result


def test_set_difference_parts_whoever_is_still_level():
    event = ScriptedEvent(4, format="round_robin", sets=5).start()
    event.enter("1-0", sets=[3, 2]).enter("1-0", 2, sets=[3, 0])
    assert event.ranking == [(1, 2), (2, 1), (3, 4), (4, 3)]


def test_knockout_takes_a_deciding_set_and_no_draw():
    event = ScriptedEvent(2, format="knockout", sets=2).start()
    with refused(Refusal.NO_DRAWS):
        event.enter("1/2")
    assert event.enter("0-1", sets=[1, 2]).ranking == [(1, 2), (2, 1)]


def test_knockout_that_everybody_forfeits_comes_to_an_end():
    event = ScriptedEvent(4, format="knockout", third_place=True).start()
    assert event.enter("--").enter("--", 2).start().tournament.state == "finished"


def test_late_swiss_entrant_starts_from_nothing():
    event = ScriptedEvent(6).start()
    event.join("Ali")
    assert event.close_round().points[6] == 0
    assert sorted(seed for pair in event.start().pairs for seed in pair) == [*range(1, 8)]


def test_late_entrant_can_play_whoever_had_the_bye():
    event = ScriptedEvent(3).start()
    event.add("Ali")
    event.to_entrant(rounds.pair_latecomer, 4)
    assert (event.pairs[1], event.points) == ((3, 4), [0, 0, 0, 0])
    event.add("Veli")
    with refused(Refusal.NO_PLACE_LEFT):
        event.to_entrant(rounds.pair_latecomer, 5)


def test_late_entrant_takes_the_rests_of_a_round_robin():
    event = ScriptedEvent(3, format="round_robin").start().close_round()
    with refused(Refusal.ENTRY_CLOSED):
        event.join("Ali")
    event.add("Ali")
    with refused(Refusal.NO_PLACE_LEFT):
        event.add("Veli")
    assert meetings(event.play_out()) == [(1, 2), (1, 3), (2, 3), (2, 4), (3, 4)]
    assert event.ranking == [(1, 1), (2, 2), (3, 3), (4, 4)]


def test_late_entrant_takes_a_knockout_s_bye_in_round_one_only():
    event = ScriptedEvent(5, format="knockout").start()
    event.add("Ali")
    assert event.pairs == [(4, 5), (3, 6), (1,), (2,)]
    assert event.close_round().start().pairs == [(1, 4), (2, 3)]
    with refused(Refusal.NO_PLACE_LEFT):
        event.add("Veli")
    assert len(event.names) == 6


def test_absence_holds_from_the_next_round_and_scores_nothing():
    event = ScriptedEvent(6).start()
    event.mark(1, "absent")
    event.close_round().start().close_round()
    assert (event.points[0], sum(event.points)) == (1, 6)
    assert 1 not in [seed for pair in event.pairs for seed in pair]


def test_withdrawal_forfeits_the_open_board_and_the_rest_of_a_round_robin():
    event = ScriptedEvent(4, format="round_robin").start()
    event.mark(1, "withdrawn")
    assert (event.board().result, event.play_out().points) == ("-+", [0, 3, 2, 1])


def test_event_can_end_early_and_go_on_after_all():
    event = ScriptedEvent(8, rounds_chosen=2).start().close_round()
    event.preview()
    event.do(organising.end_early, on=True)
    assert (event.tournament.state, event.sheet.total_rounds) == ("finished", 1)
    event.do(organising.end_early, on=False)
    event.play_out().do(organising.change_settings, rounds_chosen=4)
    assert len(event.play_out().sheet.rounds) == 4
    with refused(Refusal.TOO_MANY_ROUNDS):
        event.do(organising.change_settings, rounds_chosen=5)


@pytest.mark.parametrize("change", [{"format": "knockout"}, {"sets": 3}, {"tie_breaks": []}])
def test_rules_are_fixed_from_round_one(change):
    with refused(Refusal.OUT_OF_DATE):
        ScriptedEvent().start().do(organising.change_settings, **change)


def test_new_name_needs_a_new_listing():
    event = ScriptedEvent()
    organising.set_listed(tournament_id=event.id, listed=True, now=T0)
    event.do(organising.change_settings, name="Başka")
    assert not Tournament.objects.get().listed


def test_categories_and_schools_are_ranked_from_the_one_pool():
    event = ScriptedEvent(0, format="round_robin")
    schools, categories = ["Gazi", "Of", "OF", "Of", "Of"], ["A", "B", "A", "b", ""]
    event.add(*map(Named, ["Ali", "Can", "Ece", "Ela", "Nur"], schools, categories))
    sheet = event.play_out().sheet
    assert [(s.rank, s.entrant.name) for s in tables.standings_in(sheet, "B")] == [
        (1, "Can"),
        (2, "Ela"),
    ]
    assert [(s.name, s.points, s.players) for s in tables.schools(sheet)] == [
        ("Of", 3 + 2 + 1, 4),
        ("Gazi", 4, 1),
    ]
