"""Lessons that are kept with a player, and the teacher's table."""

import pytest
from django.utils import timezone

from bots.actions import start_bot_game
from classes.progress import progress_of
from games import actions as games
from players.actions import create_guest, delete_account, merge_guest
from tests.classes.scripted import ScriptedClass, act, begun
from tests.downloads import workbook
from tests.members import ban, browser_of, member
from tests.scripted import T0
from tutorial.lessons import LESSONS
from tutorial.models import CompletedLesson
from tutorial.progress import lessons_of, merge_lessons

pytestmark = pytest.mark.django_db
SLUGS = [each.topic.slug for each in LESSONS]


def complete(player, *places):
    return merge_lessons(player_id=player.pk, slugs=[SLUGS[at] for at in places], now=T0)


def beat(player, level, won=True):
    game = start_bot_game(player=player, level=level, time_control=None, now=timezone.now())
    act(games.resign, game, game.player1 if won else player)


@pytest.mark.parametrize("kind", ["guest", "member", "pupil"])
def test_each_device_adds_its_lessons_and_learns_the_others(kind, arrive):
    if kind == "pupil":
        browser = ScriptedClass(1).tablet()
    else:
        browser = browser_of(create_guest() if kind == "guest" else member())
    one, another = (arrive().connect(cookies=browser.cookies.output([], "", ";")) for _ in range(2))
    assert one.ask("keep_lessons", lessons=f"{SLUGS[2]},{SLUGS[0]}") is None
    assert another.ask("keep_lessons", lessons=f"{SLUGS[1]},{SLUGS[2]}") is None
    assert another.latest("lessons")["completed"] == SLUGS[:3]


def test_odd_lessons_are_passed_over_and_a_ban_is_no_bar(arrive):
    socket = arrive().connect(cookies=browser_of(player := member()).cookies.output([], "", ";"))
    ban(player.pk)
    for text in ("", ",,", "nothing", "x" * 60, SLUGS[0].upper(), f"{SLUGS[1]},{SLUGS[1]},?"):
        assert socket.ask("keep_lessons", lessons=text) is None, text
    for value in (SLUGS, None, 1):
        assert socket.ask("keep_lessons", lessons=value) == "malformed"
    assert list(CompletedLesson.objects.values_list("slug", flat=True)) == [SLUGS[1]]
    assert arrive().connect().ask("keep_lessons", lessons=SLUGS[0]) == "not_a_player"


def test_all_lessons_fit_in_one_message(arrive):
    socket = arrive().connect(cookies=browser_of(member()).cookies.output([], "", ";"))
    assert socket.ask("keep_lessons", lessons=",".join(SLUGS)) is None
    assert socket.latest("lessons")["completed"] == SLUGS


def test_guests_lessons_go_to_the_member_that_they_sign_in_or_up_as():
    guest, known = create_guest(), member()
    complete(guest, 0, 1)
    complete(known, 1, 2)
    merge_guest(guest_id=guest.pk, member_id=known.pk, now=T0)
    assert (lessons_of(guest.pk), lessons_of(known.pk)) == ([], SLUGS[:3])
    complete(another := create_guest(), 3)
    assert lessons_of(member(guest=another).pk) == [SLUGS[3]]


def test_deleted_account_keeps_no_lessons_even_those_that_come_late():
    complete(player := member(), 0)
    delete_account(player_id=player.pk, now=T0)
    assert complete(player, 1) == []


def test_table_has_lessons_games_and_the_strongest_bot_beaten():
    ours = ScriptedClass(3)
    first, second, _third = ours.players
    complete(first, 0, 2)
    for level, won in (("medium", True), ("easy", True), ("hard", False)):
        beat(first, level, won)
    act(games.resign, begun(first, second), first)
    rows = [
        (r.lessons_done, r.record.played, r.record.won, r.best_bot) for r in progress_of(ours.id)
    ]
    assert rows == [(2, 4, 2, "medium"), (0, 1, 1, ""), (0, 0, 0, "")]
    assert "Medium" in ours.browser.get(f"{ours.url}progress/").text


def test_spreadsheet_keeps_names_and_school_numbers_as_text():
    ours = ScriptedClass(name="=4/A: [Işık]", names=["=SUM(A1)", "@Ece +1"])
    ours.pupils.update(number="007")
    complete(ours.players[0], 1)
    beat(ours.players[0], "easy")
    answer = ours.browser.get(f"{ours.url}progress.xlsx", headers={"accept-language": "tr"})
    ((heading, *rows),) = workbook(answer).values()
    assert len(heading) == 8 + len(SLUGS)
    assert sorted(row[:10] for row in rows) == [
        ["007", "=SUM(A1)", 1, 1, 1, 0, 0, "Kolay", 0, 1],
        ["007", "@Ece +1", 0, 0, 0, 0, 0, "", 0, 0],
    ]
