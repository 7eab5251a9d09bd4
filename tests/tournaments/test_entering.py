"""Who is in an event, and who runs it."""

import pytest

from live.refusals import Refusal
from players import actions as players
from players.actions import create_guest
from tests.members import ban, member
from tests.scripted import T0, at, refused
from tests.tournaments.scripted import ScriptedEvent, pupil
from tournaments.actions import entering, organising, rounds, seats
from tournaments.log import SENTENCES, read_log
from tournaments.models import Entrant
from tournaments.names import Named

pytestmark = pytest.mark.django_db


def test_only_a_member_in_good_standing_organises():
    with refused(Refusal.NOT_A_MEMBER):
        organising.create_tournament(by=create_guest().pk, name="Kupa", now=T0)
    event = ScriptedEvent()
    with refused(Refusal.NOT_AN_ORGANISER):
        event.do(organising.lock_entry, by=member(), on=True)
    ban(event.organiser.pk)
    with refused(Refusal.BANNED):
        event.do(organising.lock_entry, on=True)


def test_co_organiser_can_do_everything_but_leave_it_without_one():
    event, helper, blocker = ScriptedEvent(), member(), member()
    players.block(player_id=blocker.pk, other_id=event.organiser.pk, now=T0)
    for unfit in (blocker, create_guest()):
        with refused(Refusal.CANNOT_ORGANISE):
            event.do(organising.invite_organiser, player_id=unfit.pk)
    event.add_organiser(helper)
    event.do(organising.remove_organiser, by=helper, player_id=event.organiser.pk)
    with refused(Refusal.LAST_ORGANISER):
        event.do(organising.remove_organiser, by=helper, player_id=helper.pk)


def test_namesakes_are_told_apart_and_keep_their_numbers():
    event = ScriptedEvent(0)
    event.add("Ayşe Işık", "Ayşe Işık")
    event.join("ayse isik")
    event.to_entrant(entering.remove_entrant, 2)
    event.add("Ali")
    event.to_entrant(entering.edit_entrant, 3, named=Named("Ayşe Işık"), extra_time=False)
    assert event.names == ["Ayşe Işık", "ayse isik (3)", "Ayşe Işık (4)"]


def test_list_that_is_pasted_again_adds_only_its_new_names():
    event = ScriptedEvent(2)
    assert event.add(pupil(1), pupil(2), Named(pupil(2), "4/B"), "Ali") == 2
    assert event.names == [pupil(1), pupil(2), f"{pupil(2)} (2)", "Ali"]


def test_joining_twice_is_joining_once():
    event, guest = ScriptedEvent(0), create_guest()
    assert event.join("Ali", guest) == event.join("Veli", guest)
    assert event.names == ["Ali"]


@pytest.mark.parametrize(
    ("format", "most", "code"),
    [("swiss", 2048, Refusal.TOURNAMENT_FULL), ("round_robin", 100, Refusal.ROUND_ROBIN_FULL)],
)
def test_field_has_a_limit(format, most, code):
    event = ScriptedEvent(most - 1, format=format)
    with refused(code):
        event.add("Ali", "Veli")
    event.join("Ali")
    with refused(code):
        event.join("Veli")
    assert Entrant.objects.count() == most


def test_large_field_cannot_become_a_round_robin():
    with refused(Refusal.ROUND_ROBIN_FULL):
        ScriptedEvent(101).do(organising.change_settings, format="double_round_robin")


def test_locked_entry_keeps_out_all_but_the_organiser_s_names():
    event = ScriptedEvent(1)
    event.do(organising.lock_entry, on=True)
    for action, arguments in [
        (entering.join, {"named": Named("Ali")}),
        (entering.add_friend, {"named": Named("Ali")}),
        (seats.claim, {"entrant_id": event.entrant(1).pk}),
    ]:
        with refused(Refusal.ENTRY_CLOSED):
            event.as_player(action, create_guest(), **arguments)
    assert event.add("Ali") == 1


def test_name_is_claimed_by_one_device_and_a_device_claims_one_name():
    event, guest = ScriptedEvent(2), create_guest()
    first, second = (event.entrant(seed).pk for seed in (1, 2))
    for _ in range(2):
        event.as_player(seats.claim, guest, entrant_id=first)
    with refused(Refusal.PLACE_TAKEN):
        event.as_player(seats.claim, create_guest(), entrant_id=first)
    with refused(Refusal.ALREADY_ENTERED):
        event.as_player(seats.claim, guest, entrant_id=second)
    with refused(Refusal.OUT_OF_DATE):
        event.as_player(seats.claim, guest, entrant_id=ScriptedEvent().entrant(1).pk)


def test_seat_code_works_once_and_for_a_quarter_of_an_hour():
    event = ScriptedEvent.on_screens()
    codes = []
    for seed in (1, 2):
        event.to_entrant(seats.offer_seat, seed)
        codes.append(event.entrant(seed).seat_code)
    event.now = 15 * 60 - 1
    event.as_player(seats.take_seat, tablet := create_guest(), seat_code=codes[0])
    assert event.player(1) == tablet
    for code in codes:
        with refused(Refusal.UNKNOWN_CODE):
            event.as_player(seats.take_seat, create_guest(), seat_code=code)
        event.now += 1


def test_device_that_takes_a_seat_gives_up_its_own():
    event = ScriptedEvent.on_screens()
    tablet = event.hand_over(1, event.player(2))
    assert (event.player(1), event.player(2)) == (tablet, None)


def test_member_s_own_name_follows_them_and_a_typed_one_does_not():
    event, ayla, emre = ScriptedEvent(0), member("Ayla"), member("Emre")
    event.join("Ayla", ayla)
    event.join("Emre Kaya", emre)
    for each in (ayla, emre):
        players.rename(player_id=each.pk, name=f"{each.name}X", now=T0)
    assert event.names == ["AylaX", "Emre Kaya"]


def test_leaving_before_round_one_leaves_nothing():
    event, guest = ScriptedEvent(2), create_guest()
    event.join("Ali", guest)
    preview = event.preview()
    event.as_player(entering.withdraw, guest)
    assert event.names == [pupil(1), pupil(2)]
    with refused(Refusal.NOT_ENTERED):
        event.as_player(entering.withdraw, guest)
    with refused(Refusal.FIELD_CHANGED):
        event.do(rounds.start_round, round_id=preview)


def test_leaving_and_coming_back_earns_nothing():
    event, guest = ScriptedEvent(5, rounds_chosen=3), create_guest()
    event.join("Ali", guest)
    event.start().as_player(entering.withdraw, guest)
    event.close_round().start().close_round()
    event.join("Ali", guest)
    assert (event.points[5], len(event.names)) == (0, 6)
    assert 6 in [seed for pair in event.start().pairs for seed in pair]


def test_removal_after_pairing_erases_the_name_and_keeps_the_results():
    event = ScriptedEvent(4, format="round_robin").start().enter("1-0")
    for seed in (1, 2):
        event.to_entrant(entering.remove_entrant, seed)
    assert [each.name for each in event.sheet.entrants] == ["", "", pupil(3), pupil(4)]
    assert event.points == [1, 0, 1, 0]
    lines = read_log(event.sheet, event.tournament.log.all())
    assert not any(pupil(1) in each.text for each in lines)


def test_organiser_s_order_is_the_seeding_until_round_one():
    event = ScriptedEvent(4, format="knockout")
    event.to_entrant(entering.set_seed, 4, seed=1)
    assert event.start().names == [pupil(seed) for seed in (4, 1, 2, 3)]
    with refused(Refusal.OUT_OF_DATE):
        event.to_entrant(entering.set_seed, 4, seed=1)


def test_lot_seeds_everyone_once():
    names = ScriptedEvent(30, seeded_by_lot=True).start().names
    in_order = [pupil(seed) for seed in range(1, 31)]
    assert (sorted(names), names == in_order) == (sorted(in_order), False)


def test_every_change_is_in_the_log_with_who_made_it():
    event = ScriptedEvent(5).start()
    event.add("Ali")
    event.to_entrant(rounds.pair_latecomer, 6)
    event.to_entrant(entering.edit_entrant, 6, named=Named("Veli"), extra_time=True)
    event.pause()
    event.pause(False)
    event.enter("1-0").enter("0-1").enter(None).mark(1, "absent")
    event.mark(1, "here")
    event.now = 5
    event.undo()
    assert event.log == [
        *("created", "round_started", "entered_late", "paired_late", "renamed", "extra_time"),
        *("paused", "resumed", "result", "corrected", "cleared", "absent", "here", "round_undone"),
    ]
    lines = read_log(event.sheet, event.tournament.log.order_by("pk"))
    assert ({each.by for each in lines}, lines[-1].at) == ({event.organiser}, at(5))
    assert {each.kind for each in lines} <= SENTENCES.keys()
