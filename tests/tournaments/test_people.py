"""What becomes of an event when something happens to one of its people."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.cleanup import KEPT_FOR, forget_idle_guests
from bots.actions import start_bot_game
from bots.models import BotSeat
from bots.runner import must_wait
from games import actions as games
from live.refusals import Refusal
from players import actions as players
from players.actions import create_guest
from players.models import Player
from tests.games.test_starting import start
from tests.members import ban, browser_of, member
from tests.scripted import T0, ScriptedGame, at, refused
from tests.tournaments.scripted import ScriptedEvent, pupil
from tournaments.actions import organising

pytestmark = pytest.mark.django_db


def test_block_does_not_part_an_arranged_pair():
    event = ScriptedEvent.on_screens(sets=3)
    players.block(player_id=event.player(1).pk, other_id=event.player(2).pk, now=T0)
    assert event.start().play_sets(0, 1, 0).board().sets == [2, 1]


@pytest.mark.parametrize(
    ("before", "result"),
    [
        (lambda event: event, "-+"),
        (lambda event: event.play("11"), "0-1"),
        (lambda event: event.end_set(0), "0-1"),
        (lambda event: event.play("11").pause(), "0-1"),
    ],
    ids=["unmoved", "playing", "break", "paused"],
)
@pytest.mark.parametrize("fate", ["banned", "deleted"])
def test_banned_or_deleted_player_loses_the_running_match(fate, before, result):
    event = ScriptedEvent.on_screens(seated=[ayla := member()], sets=3).start()
    before(event)
    if fate == "banned":
        ban(ayla.pk)
    else:
        players.delete_account(player_id=ayla.pk, now=T0)
    assert event.wait_until(1).board().result == result
    assert not event.game().game.goes_on
    assert event.entrant(1).name == (pupil(1) if fate == "banned" else "")


@pytest.mark.parametrize(("on_wood", "paired"), [(False, [2, 3, 4]), (True, [1, 2, 3, 4])])
def test_ban_keeps_a_child_from_screens_and_not_from_wood(on_wood, paired):
    event = ScriptedEvent.on_screens(4, format="swiss")
    event.do(organising.change_settings, on_wood=on_wood)
    ban(event.player(1).pk)
    assert sorted(seed for pair in event.start().pairs for seed in pair) == paired


def test_board_waits_out_a_ban_that_came_after_the_pairing():
    event = ScriptedEvent.on_screens()
    event.preview()
    ban(event.player(1).pk, until=at(100))
    assert event.start().wait_until(99).board().game is None
    assert event.wait_until(160).play().points == [1, 0]


def test_board_waits_for_a_player_who_is_in_another_game():
    event = ScriptedEvent.on_screens(4)
    elsewhere = ScriptedGame(start(event.player(1), create_guest()))
    assert (event.start().board(1).game, event.game(2).game.status) == (None, "active")
    elsewhere.act(games.resign, 0)
    assert event.wait_until(2).game(1).game.status == "active"


def test_deleted_entrant_leaves_a_preview_and_stays_nameless_in_results():
    early, late = member(), member()
    event = ScriptedEvent.on_screens(5, seated=[early, late], format="swiss")
    event.preview()
    players.delete_account(player_id=early.pk, now=T0)
    event.preview(again=True)
    event.start().close_round()
    players.delete_account(player_id=late.pk, now=T0)
    gone = event.entrant(1)
    assert (gone.name, gone.player, gone.presence) == ("", None, "withdrawn")
    assert (len(event.names), event.points[0]) == (4, 1)


def test_event_is_closed_and_its_names_erased_with_its_last_organiser():
    event, helper = ScriptedEvent.on_screens().start(), member()
    game = event.game()
    event.add_organiser(helper)
    players.delete_account(player_id=event.organiser.pk, now=T0)
    assert (event.tend().tournament.closed, event.names[0]) == (False, pupil(1))
    players.delete_account(player_id=helper.pk, now=T0)
    assert (event.tend().tournament.closed, game.result) == (True, ("aborted", None))
    assert [each.name for each in event.sheet.entrants] == ["", ""]


@pytest.mark.parametrize("how", ["up", "in"])
def test_guest_who_signs_up_or_in_keeps_their_seat_and_their_match(how):
    event = ScriptedEvent.on_screens(sets=3).start().play_sets(0).play("11")
    ayla = member(guest=event.player(1) if how == "up" else None)
    if how == "in":
        players.merge_guest(guest_id=event.player(1).pk, member_id=ayla.pk, now=at(20))
    assert (event.tend().player(1), event.names[0]) == (ayla, pupil(1))
    assert event.end_set(0).board().sets == [2, 0]


def test_member_with_a_seat_does_not_get_the_guest_s_as_well():
    event = ScriptedEvent.on_screens(3, seated=[ayla := member()]).start()
    players.merge_guest(guest_id=event.player(2).pk, member_id=ayla.pk, now=T0)
    assert (event.tend().player(1), event.player(2)) == (ayla, None)
    assert event.game().game.paused
    event.hand_over(2)
    assert event.play().points == [0, 1, 0]


def test_guest_who_has_only_entered_is_not_forgotten():
    entered = ScriptedEvent(0).join("Ali").player
    create_guest()
    Player.objects.update(online=False)
    forget_idle_guests(now=timezone.now() + KEPT_FOR + timedelta(days=1))
    assert list(Player.objects.filter(kind="guest")) == [entered]


def play_bot(player, when=0):
    return start_bot_game(player=player, level="easy", time_control=None, now=at(when))


def test_no_engine_helps_until_the_whole_round_is_over():
    event = ScriptedEvent.on_screens(4)
    ayla = event.player(1)
    browser, with_bot = browser_of(ayla), play_bot(ayla).get_absolute_url()
    assert browser.get(with_bot).context["with_hints"]
    review = f"/game/{event.start().play().game().id}/review/"
    with refused(Refusal.ROUND_RUNNING):
        play_bot(ayla)
    page, bot = browser.get(with_bot), BotSeat.objects.get()
    assert not page.context["with_hints"]
    assert str(Refusal.ROUND_RUNNING.text) in page.text
    assert must_wait(bot=bot, now=T0)
    for answer in (browser.get(review), browser.post(f"{review}values/")):
        assert answer["Mangala-Refusal"] == "round_running"
    event.play(board=2)
    assert not must_wait(bot=bot, now=T0)
    assert browser.get(with_bot).context["with_hints"]
    play_bot(ayla)


def test_help_comes_back_in_a_pause_and_when_a_round_is_abandoned():
    event = ScriptedEvent(1)
    ayla = event.join("Ayla").player
    event.start()
    with refused(Refusal.ROUND_RUNNING):
        play_bot(ayla, 11 * 60 * 60)
    play_bot(ayla, 13 * 60 * 60)
    event.pause()
    play_bot(ayla)
