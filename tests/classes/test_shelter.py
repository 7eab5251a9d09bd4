"""Whom a pupil can meet, and who can do anything to their class."""

import pytest
from django.test import Client
from django.utils import timezone

from classes.views.verbs import VERBS
from games import actions as games
from games.models import Game, Search
from games.state import game_state
from mesh.actions import accounts as mesh
from mesh.models import Account, Outgoing
from players.actions import create_guest
from series.actions import ask_rematch
from terminal.words import name_of
from tests.accounts.test_tokens import program, token_for
from tests.classes.scripted import (
    SURNAME,
    ScriptedClass,
    act,
    begun,
    challenge,
    played_out,
    refusal,
    stored_text,
)
from tests.hosting.choices import choose
from tests.members import browser_of, member, moderator
from tests.mesh.letters import Pair
from tests.scripted import refused
from tests.tournaments.scripted import ScriptedEvent
from tournaments.actions import organising, seats

pytestmark = pytest.mark.django_db


def by_challenge(one, another):
    begun(one, another)


def by_link(one, another):
    link = games.invite_friend(host=one, time_control=None, now=timezone.now())
    act(games.accept_invitation, link, another)


def search(player):
    games.begin_search(player_id=player.pk, time_control="5+3", holder="", now=timezone.now())


def by_search(one, another):
    search(one)
    search(another)


@pytest.mark.parametrize("meet", [by_challenge, by_link, by_search])
@pytest.mark.parametrize("pupil_first", [True, False])
def test_stranger_is_met_only_once_the_teacher_allows_it(meet, pupil_first):
    ours, theirs = ScriptedClass(1), ScriptedClass(1).allow(strangers="1")
    order = 1 if pupil_first else -1
    for stranger in (create_guest(), theirs.teacher, theirs.players[0], member()):
        Search.objects.all().delete()
        with refused("class_only"):
            meet(*(ours.arrive().players[0], stranger)[::order])
    assert ours.games == []
    Search.objects.all().delete()
    meet(*(ours.allow(strangers="1").players[0], create_guest())[::order])
    assert len(ours.games) == 1


def test_both_classes_must_allow_it_even_with_one_teacher():
    ours = ScriptedClass(1).allow(strangers="1")
    theirs = ScriptedClass(1, ours.teacher, "4/B")
    with refused("class_only"):
        challenge(ours.players[0], theirs.players[0])


@pytest.mark.parametrize("meet", [by_challenge, by_link])
def test_classmates_and_their_teacher_are_always_met(meet):
    ours = ScriptedClass()
    meet(*ours.players)
    meet(ours.teacher, ours.players[0])
    meet(ours.players[1], ours.teacher)
    assert len(ours.games) == 3


def test_site_without_strangers_lets_a_class_challenge_each_other_and_nobody_else():
    ours = ScriptedClass().allow(strangers="1")
    choose(strangers=False)
    begun(*ours.players)
    begun(ours.teacher, ours.players[0])
    for pair in ((ours.players[0], member()), (member(), ours.players[0])):
        with refused("strangers_off"):
            challenge(*pair)
    assert len(ours.games) == 2


def test_pages_and_api_give_the_reason():
    ours, stranger = ScriptedClass(), member()
    tablet, new = ours.tablet(), f"games/new/?with={ours.players[0].pk}"
    link = tablet.post("/play/friend/", {"clock": "none"}).url
    choice = {"rules": "ttt.1", "rules_key": "ttt.1", "clock": "none"}
    answers = [
        tablet.post("/play/opponent/"),
        Client().post(f"{link}join/"),
        browser_of(stranger).post(f"/{new}", choice),
        program(token_for(stranger)).post(f"/api/v1/{new}", choice),
    ]
    assert list(map(refusal, answers)) == ["class_only"] * 4


def test_turning_strangers_off_stops_what_has_not_begun():
    ours, stranger = ScriptedClass(1).allow(strangers="1").arrive(), create_guest()
    (pupil,) = ours.players
    link = games.invite_friend(host=stranger, time_control=None, now=timezone.now())
    act(games.accept_invitation, link, pupil)
    waiting, going_on = challenge(stranger, pupil), begun(member(), pupil)
    search(pupil)
    ours.allow()
    assert not Search.objects.exists()
    with refused("class_only"):
        act(games.answer_challenge, waiting, pupil, accept=True)
    assert played_out(going_on).winner is not None
    played_out(link)
    act(ask_rematch, link, stranger)
    with refused("class_only"):
        act(ask_rematch, link, pupil)


def test_strangers_tournament_is_entered_only_if_the_teacher_allows():
    ours, event = ScriptedClass(1), ScriptedEvent(2, on_wood=False)
    tablet, page = ours.tablet(), f"/join/{event.code}/"
    event.to_entrant(seats.offer_seat, 1)
    answers = [
        tablet.post(page, {"name": f"Ece {SURNAME}"}),
        tablet.post(page, {"claim": event.entrant(2).pk}),
        tablet.post(f"/join/{event.entrant(1).seat_code}/"),
    ]
    assert list(map(refusal, answers)) == ["class_only"] * 3
    ours.allow(strangers="1")
    tablet.post(page, {"name": f"Ece {SURNAME}"})
    assert event.entrant(3).name == ours.players[0].public_name


def on_the_mesh(pupil):
    mesh.turn_on(player_id=pupil.pk, now=timezone.now())
    pupil.address = f"{pupil.pk:032x}"
    mesh.give_key(player_id=pupil.pk, address=pupil.address, private_key="5e" * 64)
    return pupil


def test_mesh_needs_its_own_switch_and_carries_no_name():
    ours = ScriptedClass(1).allow(strangers="1")
    with refused("class_only"):
        on_the_mesh(ours.players[0])
    pair = Pair(player=on_the_mesh(ours.allow(mesh="1").players[0]))
    pair.say("challenge").do(games.answer_challenge, accept=True, starter=0).do(games.resign)
    Pair(player=pair.member).challenge()
    sent = str(list(Outgoing.objects.values_list("text", "envelope")))
    assert (Outgoing.objects.count() >= 3, SURNAME in sent) == (True, False)
    ours.allow(strangers="1")
    assert (Account.objects.get().enabled, Game.objects.waiting().exists()) == (False, False)
    assert Pair(player=pair.member).say("challenge").game is None


def test_program_that_knows_no_pupils_has_a_name_to_show():
    """The released terminal shows the `name` of any kind but a guest and a bot."""
    ours = ScriptedClass(1)
    (pupil,) = ours.players
    told = program(token_for(ours.teacher)).get(f"/api/v1/player/{pupil.pk}/").json()["player"]
    seated = game_state(begun(pupil, ours.teacher))["seats"][0]
    assert told == seated["player"]
    assert name_of(told) == told["name"] == f"Pupil {pupil.guest_number}"


@pytest.mark.parametrize("who", ["teacher", "moderator", "pupil", "guest"])
def test_nobody_else_can_do_anything_to_a_class(who):
    ours, theirs = ScriptedClass(3).arrive(), ScriptedClass()
    pupil_id = ours.players[0].pk
    browser = {
        "teacher": lambda: theirs.browser,
        "moderator": lambda: browser_of(moderator()),
        "pupil": lambda: ours.tablet(2),
        "guest": lambda: browser_of(create_guest()),
    }[who]()
    fields = {"on": "1", "pupil_id": pupil_id, "pupil_ids": pupil_id, "to": theirs.id}
    fields |= {"name": theirs.teacher.name, "player_id": ours.teacher.pk, "class_ids": ours.id}
    fields |= {"rules_key": "mangala.1", "clock": "none", "sets": 1, "names_outside": "full"}
    paths = [f"{ours.url}do/{verb}/" for verb in VERBS]
    paths += [f"{ours.url}settings/", f"{ours.url}pupils/{pupil_id}/", "/classes/tournament/"]
    paths.append(f"/classes/list/?class={ours.id}")
    browser.get("/")
    before = held_on_classes()
    for path in paths:
        answer = browser.post(path, fields)
        assert answer.status_code in (403, 404) or answer.url.startswith("/sign-in/"), path
    assert held_on_classes() == before


def held_on_classes():
    return stored_text(("classes", "players", "tournaments", "mesh")), Game.objects.count()


def test_own_class_is_no_way_to_anothers_pupil():
    ours, theirs = ScriptedClass(), ScriptedClass().arrive()
    pupil_id, before = theirs.players[0].pk, held_on_classes()
    for verb in ("sign-out", "new-card", "release", "delete-pupil"):
        ours.press(verb, pupil_id=pupil_id, on="1")
    assert ours.press("move", pupil_ids=pupil_id, to=ours.id) == "out_of_date"
    assert ours.press("move", pupil_ids=ours.players[0].pk, to=theirs.id) == "not_found"
    both = ours.browser.post("/classes/tournament/", {"class_ids": [ours.id, theirs.id]})
    assert refusal(both) == "not_found"
    for page in (f"pupils/{pupil_id}/", f"pupils/{pupil_id}/data/"):
        assert ours.browser.get(ours.url + page).status_code == 404
    assert not ours.browser.get(f"{ours.url}cards/?pupil={pupil_id}").context["rows"]
    assert held_on_classes() == before


def test_inviting_a_teacher_does_not_open_a_stranger_s_tournament_to_the_class():
    ours, event = ScriptedClass(), ScriptedEvent()
    event.do(organising.invite_organiser, player_id=ours.teacher.pk)
    with refused("class_only"):
        event.join("Ali", ours.players[0])
    assert event.tournament.name in ours.browser.get("/tournaments/").text
    ours.browser.post(f"/tournaments/invitations/{event.id}/", {"accept": ""})
    assert event.join("Ali", ours.players[0]).player == ours.players[0]


def test_outsiders_tell_apart_two_pupils_whose_short_names_are_the_same():
    ours = ScriptedClass(names=["Ayşe Kaya", "Ayşe Koç"]).allow(names_outside="short")
    page = Client().get(f"/tournaments/{ours.start_tournament().code}/").text
    assert "Ayşe K. (2)" in page
