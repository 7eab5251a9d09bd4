"""A class in its tournament, and what befalls either on the way."""

import pytest
from django.test import Client
from django.utils import timezone

from classes.actions import roll
from players import actions as players
from players.models import Player
from tests.classes.scripted import (
    ScriptedClass,
    played_out,
    real_name,
    refusal,
    signed_in,
    start_round,
    tend_boards,
)
from tests.members import ban, browser_of, member, sign_up_fields
from tournaments.models import Pairing

pytestmark = pytest.mark.django_db


def page(browser, event, rest=""):
    return browser.get(f"/tournaments/{event.code}/{rest}").text


def running(size=2):
    taught = ScriptedClass(size).arrive()
    start_round(event := taught.start_tournament())
    return taught, event


def results():
    tend_boards()
    return [each.result for each in Pairing.objects.order_by("pk")]


def test_child_who_types_the_tournaments_code_is_sent_to_sign_in_and_not_entered_twice():
    taught = ScriptedClass()
    event, offer = taught.start_tournament(), "Sign in with your code"
    assert offer in Client().get(f"/join/{event.code}/").text
    assert taught.tablet().get(f"/join/{event.code}/").url == event.get_absolute_url()
    assert "sign in with your card" in page(taught.browser, event, "projector/")
    for place in (0, 1):
        taught.to_pupil("delete-pupil", place)
    assert offer not in Client().get(f"/join/{event.code}/").text


def test_desk_tells_who_is_online_and_leads_only_its_teachers_back_to_the_class():
    taught = ScriptedClass(3).arrive(0)
    event, back = taught.start_tournament(), f'href="{taught.url}"'
    event.organisers.add(colleague := member())
    desk = page(taught.browser, event, "desk/")
    assert "Online: 1 of 3" in desk
    assert back in desk
    assert back not in page(browser_of(colleague), event, "desk/")
    edit = f"players/{event.entrants.first().pk}/edit/"
    assert "Move to another device" not in page(taught.browser, event, edit)


def test_parent_finds_the_childs_number_on_the_card():
    taught, event = running()
    number, hint = str(taught.players[0]), "Pupils are shown by a number"
    assert number in taught.browser.get(f"{taught.url}cards/").text
    assert number in taught.tablet().get("/classes/").text
    assert hint in page(Client(), event)
    assert hint not in page(taught.browser, event)
    taught.allow(names_outside="short")
    assert hint not in page(Client(), event)


def test_class_is_named_under_its_pupils_only_beside_another():
    taught, event = running()
    assert "<small>4/A</small>" not in page(taught.browser, event, "rounds/")
    start_round(event := taught.start_tournament(ScriptedClass(1, taught.teacher, "4/B")))
    assert "<small>4/A</small>" in page(taught.browser, event, "rounds/")


def test_second_tournament_of_a_day_is_told_from_the_first():
    taught = ScriptedClass()
    first, second = taught.start_tournament(), taught.start_tournament()
    assert second.name == f"{first.name} (2)"
    first.delete()
    assert taught.start_tournament().name != second.name


def test_banned_teachers_round_is_played_out_and_a_colleague_goes_on():
    taught = ScriptedClass(4).arrive()
    taught.add_teacher(colleague := member())
    start_round(event := taught.start_tournament())
    ban(taught.teacher.pk)
    for game in taught.games:
        played_out(game)
    assert results() == ["1-0", "1-0"]
    pair = f"/tournaments/{event.code}/do/pair/", {"number": 2}
    assert refusal(browser_of(taught.teacher).post(*pair)) == "banned"
    assert real_name(0) not in page(browser_of(taught.teacher), event, "standings/")
    assert refusal(browser_of(colleague).post(*pair)) is None
    assert event.rounds.count() == 2


def test_teacher_is_told_why_a_banned_pupil_is_not_paired_and_their_homework_stays():
    taught = ScriptedClass().arrive()
    fields = {"kind": "lessons", "parts": "sowing", "due": timezone.localdate()}
    taught.browser.post(f"{taught.url}homework/", fields)
    ban(taught.players[0].pk)
    assert taught.browser.get(taught.url).text.count("play just now") == 1
    assert "Homework ·" in taught.tablet().get("/classes/").text


def test_pupil_who_is_deleted_in_a_round_forfeits_and_leaves_the_homework():
    taught, event = running()
    fields = {"kind": "lessons", "parts": "sowing", "due": timezone.localdate()}
    taught.browser.post(f"{taught.url}homework/", fields)
    taught.call(roll.delete_pupil, pupil_id=taught.games[0].player0_id)
    assert results() == ["-+"]
    assert "Anonymous" in page(taught.browser, event, "standings/")
    assert "Done by 0 of 1" in taught.browser.get(f"{taught.url}homework/").text


def test_pupil_who_signs_up_in_a_round_plays_on_under_the_new_name():
    taught, event = running()
    tablet, (game,) = taught.tablet(), taught.games
    taught.to_pupil("release", on="1")
    tablet.post("/sign-up/", sign_up_fields("Kuyucu"))
    assert Player.objects.get(pk=signed_in(tablet)).is_member
    played_out(game)
    assert results() == ["1-0"]
    standings = page(taught.browser, event, "standings/")
    assert "Kuyucu" in standings
    assert real_name(0) not in standings


def test_classmates_who_block_each_other_still_meet_in_the_tournament():
    taught = ScriptedClass().arrive()
    one, another = taught.players
    players.block(player_id=one.pk, other_id=another.pk, now=timezone.now())
    start_round(taught.start_tournament())
    played_out(taught.games[0])
    assert results() == ["1-0"]


def test_organiser_who_knows_a_pupil_only_by_number_cannot_rename_them():
    event = ScriptedClass().start_tournament()
    event.organisers.add(colleague := member())
    entrant = event.entrants.first()
    edit = f"{event.get_absolute_url()}players/{entrant.pk}/edit/"
    assert (
        browser_of(colleague).post(edit, {"name": "Ali Kaya", "school": "5/B"}).status_code == 302
    )
    after = event.entrants.get(pk=entrant.pk)
    assert (after.name, after.typed, after.school) == (entrant.name, False, "5/B")
