"""What becomes of pupils and classes over the years."""

import json

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts.cleanup import KEPT_FOR, forget_idle_guests
from classes.actions import roll
from classes.models import Classroom, Pupil
from classes.progress import progress_of
from games.models import Game
from moderation.actions import report_opponent
from players.actions import block, create_guest, delete_account
from players.models import Player
from tests.classes.scripted import (
    SURNAME,
    ScriptedClass,
    act,
    begun,
    challenge,
    played_out,
    real_name,
    refusal,
    signed_in,
    start_round,
    stored_text,
)
from tests.classes.test_progress import SLUGS, complete
from tests.downloads import text_of
from tests.members import PASSWORD, browser_of, member, moderator, sign_up_fields
from tests.moderation.test_admin import do, found
from tests.scripted import race, refused
from tutorial.progress import lessons_of

pytestmark = pytest.mark.django_db


def stored_with_sessions():
    return stored_text() + str([each.get_decoded() for each in Session.objects.all()])


def with_a_past():
    """The first pupil has played, is playing, and has been edited in two tournaments."""
    ours = ScriptedClass(4).allow(names_outside="full").arrive()
    first, second = ours.players[:2]
    complete(first, 0)
    act(report_opponent, played_out(begun(first, second)), second, category="other", details="Slow")
    challenge(second, first)
    events = [ours.start_tournament(), ours.start_tournament()]
    start_round(events[0])
    for event in events:
        page = f"/tournaments/{event.code}/players/{event.entrants.get(player=first).pk}/edit/"
        form = ours.browser.get(page).context["form"]
        fields = {each.name: each.value() or "" for each in form} | {"category": "Minikler"}
        assert ours.browser.post(page, fields, follow=True).redirect_chain
    ours.tablet().get("/classes/")
    return ours


def test_class_and_pupil_are_renamed():
    ours = ScriptedClass().allow(name="5/A")
    fields = {"name": real_name(1), "number": "77"}
    ours.browser.post(f"{ours.url}pupils/{ours.players[0].pk}/", fields)
    assert [each.label for each in ours.pupils] == [f"{real_name(1)} (2)", real_name(1)]
    assert (ours.classroom.name, ours.pupils[0].number) == ("5/A", "77")


def test_moved_pupils_keep_cards_games_and_lessons_and_take_the_new_classs_rules():
    old = ScriptedClass(3).allow(strangers="1")
    new, tablet, card = ScriptedClass(1, old.teacher, "5/A"), old.tablet(1), old.card()
    complete(old.players[0], 0)
    played_out(begun(*old.players[:2]))
    old.press("archive", on="1")
    assert old.press("move", pupil_ids=[each.pk for each in old.players[:2]], to=new.id) is None
    rows = [(r.pupil.label, r.lessons_done, r.record.played) for r in progress_of(new.id)]
    assert rows == [(real_name(0), 0, 0), (f"{real_name(0)} (2)", 1, 1), (real_name(1), 0, 1)]
    page = old.tablet(1, tablet).get("/classes/").text
    assert (old.card(), "5/A" in page, real_name(2) in page) == (card, True, False)
    with refused("class_only"):
        challenge(member(), old.players[0])


def test_move_is_all_or_nothing(monkeypatch):
    old = ScriptedClass()
    new, ids = ScriptedClass(1, old.teacher, "5/A"), [each.pk for each in old.players]
    assert old.press("move", to=new.id) == "nothing_chosen"
    assert old.press("move", pupil_ids=[*ids, new.players[0].pk], to=new.id) == "out_of_date"
    monkeypatch.setattr(roll, "MOST_IN_A_CLASS", 2)
    assert old.press("move", pupil_ids=ids, to=new.id) == "class_full"
    new.press("archive", on="1")
    assert old.press("move", pupil_ids=ids[0], to=new.id) == "class_archived"
    assert old.pupils.count() == 2


def test_archived_class_can_be_read_and_starts_nothing():
    ours = ScriptedClass()
    ours.press("archive", on="1")
    assert [each.pk for each in ours.browser.get("/classes/").context["archived"]] == [ours.id]
    assert real_name(0) in ours.browser.get(f"{ours.url}progress/").text
    tournament = ours.browser.post("/classes/tournament/", {"class_ids": ours.id})
    assert ours.pair() == refusal(tournament) == "class_archived"


def test_pupil_who_never_came_outlives_the_idle_guests():
    ours, guest = ScriptedClass(), create_guest()
    complete(guest, 0)
    Player.objects.update(online=False)
    forget_idle_guests(now=timezone.now() + 10 * KEPT_FOR)
    assert (Player.objects.filter(pk=guest.pk).exists(), ours.pupils.count()) == (False, 2)


def test_deleted_pupil_leaves_no_name_and_opponents_keep_their_games():
    ours = with_a_past()
    tablet, card, games = ours.tablet(), ours.card(), Game.objects.count()
    assert [ours.to_pupil("delete-pupil") for _ in range(2)] == [None, None]
    everything = stored_with_sessions()
    assert [each for each in (real_name(0), card, "Minikler") if each in everything] == []
    assert (signed_in(tablet), lessons_of(ours.players[0].pk)) == (None, [])
    assert (Game.objects.count(), ours.pupils.count()) == (games, 3)
    assert not Game.objects.active().played_by(ours.players[0].pk).exists()
    assert "Anonymous" in ours.tablet(1).get("/history/").text


def test_deleted_class_leaves_no_name_and_its_tournament_still_opens():
    ours = with_a_past()
    assert ours.browser.post(f"{ours.url}do/delete/").url == "/classes/"
    assert SURNAME not in stored_with_sessions()
    assert (Classroom.objects.count(), Player.objects.filter(kind="pupil").count()) == (0, 0)
    for event in ours.teacher.organising.all():
        assert ours.browser.get(f"/tournaments/{event.code}/standings/").status_code == 200


def test_deletion_that_is_cut_short_leaves_a_shut_class_that_can_be_deleted_again(monkeypatch):
    ours, erase, calls = ScriptedClass(3), roll.erase_player, iter([True, False])
    with monkeypatch.context() as patch:
        patch.setattr(
            roll, "erase_player", lambda *a, **k: erase(*a, **k) if next(calls) else 1 / 0
        )
        with pytest.raises(ZeroDivisionError):
            ours.call(roll.delete_class)
    assert (ours.classroom.archived, ours.pupils.count()) == (True, 2)
    assert (ours.press("delete"), Pupil.objects.count()) == (None, 0)


@pytest.mark.django_db(transaction=True)
def test_download_has_all_that_is_held_on_the_child_and_no_classmates_name():
    ours = with_a_past()
    block(player_id=ours.players[0].pk, other_id=ours.players[3].pk, now=timezone.now())
    text = text_of(ours.browser.get(f"{ours.url}pupils/{ours.players[0].pk}/data/"))
    held, *games = map(json.loads, text.splitlines())
    assert held["pupil"] == {"name": real_name(0), "number": ours.pupils[0].number, "class": "4/A"}
    assert (held["format"], held["lessons"][0]["slug"]) == ("mangala-player.1", SLUGS[0])
    assert (len(held["tournaments"]), len(held["blocks"]), len(games) >= 2) == (2, 1, True)
    assert [place for place in (1, 2, 3) if real_name(place) in text] == []
    assert ours.tablet().get("/account/data/").json()["pupil"] == held["pupil"]


def test_released_pupil_becomes_a_member_with_their_games_and_without_their_name():
    ours = with_a_past()
    tablet, card, pupil = ours.tablet(), ours.card(), ours.players[0]
    tablet.post("/sign-up/", sign_up_fields("Kartal"))
    assert not Player.objects.get(pk=pupil.pk).is_member
    ours.to_pupil("release", on="1")
    tablet.post("/sign-up/", sign_up_fields("Kartal"))
    assert (signed_in(tablet), Player.objects.get(name="Kartal")) == (pupil.pk, pupil)
    assert tablet.session.get_expiry_age() > 24 * 60 * 60
    assert Client().login(username="kartal", password=PASSWORD)
    assert real_name(0) not in stored_with_sessions()
    assert refusal(Client().post("/join/", {"code": card})) == "unknown_code"
    assert lessons_of(pupil.pk) == SLUGS[:1]
    assert real_name(1) not in tablet.get("/history/").text
    assert challenge(member(), pupil)


def test_release_can_be_taken_back():
    ours = ScriptedClass(1)
    ours.to_pupil("release", on="1")
    ours.to_pupil("release")
    with refused("not_released"):
        member(guest=ours.players[0])


def test_teacher_is_asked_about_each_class_that_has_no_other():
    shared = ScriptedClass()
    alone, teacher = ScriptedClass(1, shared.teacher, "5/A"), shared.teacher
    shared.add_teacher(member())
    asked = shared.browser.post("/account/delete/", {"current": PASSWORD})
    assert asked.context["classes"] == [alone.classroom]
    with refused("has_classes"):
        delete_account(player_id=teacher.pk, now=timezone.now())
    alone.press("delete")
    shared.browser.post("/account/delete/", {"current": PASSWORD})
    assert Player.objects.get(pk=teacher.pk).kind == "deleted"
    assert (shared.classroom.teachers.count(), shared.pupils.count()) == (1, 2)


@pytest.mark.django_db(transaction=True)
def test_two_teachers_who_leave_at_once_do_not_both_go():
    ours, colleague = ScriptedClass(), member()
    ours.add_teacher(colleague)
    leaving = (
        lambda pk=each.pk: delete_account(player_id=pk, now=timezone.now())
        for each in (ours.teacher, colleague)
    )
    assert set(race(*leaving)) == {None, "has_classes"}


def test_moderator_finds_a_class_by_its_teacher_and_archives_it():
    ours, mod = ScriptedClass(), browser_of(moderator())
    tablet = ours.tablet()
    ScriptedClass(name="5/B")
    assert found(mod, "classes/classroom", q=ours.teacher.name) == [ours.classroom]
    page = do(mod, ours.classroom, "archive").text
    assert (ours.players[0].public_name in page, SURNAME in page) == (True, False)
    assert (ours.classroom.archived, signed_in(tablet)) == (True, None)
