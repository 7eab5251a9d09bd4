"""Cards, the open class, and tablets that go from child to child."""

import pytest
from django.test import Client
from django.utils import timezone

from classes.actions import door
from classes.models import ARRIVING_FOR, CARD_CODE_LENGTH, Classroom, Pupil
from games.models import Game
from live import codes
from players.actions import create_guest
from tests.classes.scripted import ScriptedClass, real_name, refusal, signed_in
from tests.members import PASSWORD, ban, browser_of, member
from tests.scripted import race, refused
from tutorial.lessons import LESSONS
from tutorial.progress import lessons_of, merge_lessons

pytestmark = pytest.mark.django_db
WRONG_CARD, WRONG_DOOR = "X" * CARD_CODE_LENGTH, "/join/XXXXXXX/"


def type_code(browser, code, **options):
    return refusal(browser.post("/join/", {"code": code}, **options))


def at_the_door():
    browser = Client()
    browser.get("/join/")
    return browser


@pytest.mark.parametrize(
    "typed",
    ["01A-25C-68U", " 01a 25c 68u ", "Oıa-zsc-gbv", "oİA25Ç68Ü", "http://x.test/join/#01A25C68U"],
)
def test_card_is_read_however_a_child_types_it(typed):
    ours, tablet = ScriptedClass(1), Client()
    ours.pupils.update(card_code="01A25C68U")
    assert real_name(0) in tablet.post("/join/", {"code": typed}, follow=True).text
    assert signed_in(tablet) == ours.players[0].pk
    assert tablet.session.get_expiry_age() == 12 * 60 * 60


def test_card_in_an_address_signs_nobody_in():
    ours, tablet = ScriptedClass(), Client()
    for path in (f"/join/?code={ours.card()}", f"/join/{ours.card()}/"):
        assert real_name(0) not in tablet.get(path).text
    assert signed_in(tablet) is None


def test_open_class_lets_a_child_tap_their_own_name_and_no_other_classs():
    ours, theirs, tablet = ScriptedClass(), ScriptedClass(names=["Ece Ak"]), Client()
    page = ours.open_door()
    names = tablet.post("/join/", {"code": ours.classroom.door_code.lower()}, follow=True).text
    assert (real_name(1) in names, "Ece Ak" in names, ours.card(1) in names) == (True, False, False)
    theirs.open_door()
    for other in (theirs.players[0].pk, ours.teacher.pk, "x", 10**30):
        assert tablet.post(page, {"pupil": other}).status_code == 200
    assert signed_in(tablet) is None
    tablet.post(page, {"pupil": ours.players[1].pk})
    assert signed_in(tablet) == ours.players[1].pk


def test_name_that_is_here_is_freed_by_the_teacher():
    ours, wrong, right = ScriptedClass(), Client(), Client()
    page, tap = ours.open_door(), {"pupil": ours.players[0].pk}
    wrong.post(page, tap)
    assert "already signed in" in right.post(page, tap).text
    assert [each.pupil.pk for each in ours.browser.get(ours.url).context["room"].here] == [
        tap["pupil"]
    ]
    assert ours.to_pupil("sign-out") is None
    right.post(page, tap)
    assert (signed_in(wrong), signed_in(right)) == (None, tap["pupil"])


def test_child_who_has_left_a_tablet_can_tap_their_name_on_another():
    ours = ScriptedClass()
    left, page, taken = ours.tablet(), ours.open_door(), Client()
    ours.pupils.update(signed_in_at=timezone.now() - ARRIVING_FOR)
    taken.post(page, {"pupil": ours.players[0].pk})
    assert (signed_in(left), signed_in(taken)) == (None, ours.players[0].pk)


@pytest.mark.django_db(transaction=True)
def test_two_who_tap_one_name_at_once_do_not_both_get_it():
    ours = ScriptedClass()
    ours.open_door()
    tap = {"code": ours.classroom.door_code, "pupil_id": ours.players[0].pk, "now": timezone.now()}
    assert set(race(*[lambda: door.sign_in_by_name(**tap)] * 2)) == {None, "name_in_use"}


def test_door_shuts_by_itself_or_by_hand_and_its_code_is_not_used_again():
    ours = ScriptedClass()
    page, tap = ours.open_door(), {"pupil": ours.players[0].pk}
    assert ours.open_door() == page
    late = timezone.now() + door.OPEN_FOR
    with refused("unknown_code"):
        door.sign_in_by_name(code=ours.classroom.door_code, pupil_id=tap["pupil"], now=late)
    Classroom.objects.update(door_open_until=timezone.now())
    assert refusal(Client().get(page)) == "unknown_code"
    again = ours.open_door()
    assert (refusal(Client().post(page, tap)), refusal(Client().get(again))) == (
        "unknown_code",
        None,
    )
    ours.press("door")
    assert refusal(Client().post(again, tap)) == "unknown_code"


def test_new_card_ends_the_old_code_its_session_and_its_socket(arrive):
    ours, finder = ScriptedClass(), arrive()
    lost = ours.card()
    finder.post("/join/", code=lost)
    socket = finder.connect()
    socket.latest("me", lambda me: me["player"])
    assert ours.to_pupil("new-card") is None
    assert socket.close_code()
    assert real_name(0) not in finder.get("/classes/")
    assert type_code(Client(), lost) == "unknown_code"
    assert signed_in(ours.tablet()) == ours.players[0].pk


def test_next_pupil_leaves_nothing_behind_and_leads_to_the_names_while_the_class_is_open():
    ours = ScriptedClass()
    tablet = ours.tablet()
    tablet.post("/play/practice/")
    copied = Client()
    copied.cookies.load(tablet.cookies.output([], "", ";"))
    assert signed_in(copied) == ours.players[0].pk
    assert tablet.post("/classes/next-pupil/").url == "/join/"
    assert {name for name, cookie in tablet.cookies.items() if cookie.value} <= {"csrftoken"}
    assert (signed_in(tablet), signed_in(copied)) == (None, None)
    assert not Pupil.objects.exclude(signed_in_at=None).exists()
    page = ours.open_door()
    assert ours.tablet(1, tablet).post("/classes/next-pupil/").url == page


@pytest.mark.parametrize("before", ["guest", "member", "pupil"])
def test_pupil_inherits_nothing_from_whoever_had_the_browser(before):
    ours = ScriptedClass()
    last = {"guest": create_guest(), "member": member(), "pupil": ours.players[1]}[before]
    tablet = ours.tablet(1) if before == "pupil" else browser_of(last)
    tablet.post("/play/bot/", {"clock": "none", "level": "hard"})
    merge_lessons(player_id=last.pk, slugs=[LESSONS[0].topic.slug], now=timezone.now())
    game = Game.objects.get()
    ours.tablet(0, tablet)
    assert (lessons_of(ours.players[0].pk), len(lessons_of(last.pk))) == ([], 1)
    assert Game.objects.get().player0 == last
    assert [
        path for path in ("/classes/", "/games/", "/history/") if game.pk in tablet.get(path).text
    ] == []
    assert all(key.startswith("_") for key in dict(tablet.session))


@pytest.mark.parametrize("before", ["teacher", "pupil"])
def test_tab_that_the_last_one_left_open_is_no_longer_theirs(before, arrive):
    ours, tablet = ScriptedClass(), arrive()
    if before == "pupil":
        tablet.post("/join/", code=ours.card(1))
    else:
        tablet.post("/sign-in/", username=ours.teacher.name, password=PASSWORD)
    socket = tablet.connect()
    socket.latest("me", lambda me: me["player"])
    tablet.post("/join/", code=ours.card(0))
    assert socket.close_code()


def test_child_whose_tablet_was_taken_over_is_no_longer_here():
    ours = ScriptedClass()
    ours.tablet(0, ours.tablet(1))
    here = ours.browser.get(ours.url).context["room"].here
    assert [each.pupil.pk for each in here] == [ours.players[0].pk]


def test_member_who_signs_in_after_a_pupil_takes_nothing_of_theirs():
    ours = ScriptedClass()
    tablet = ours.tablet()
    tablet.post("/play/bot/", {"clock": "none"})
    tablet.post("/sign-in/", {"username": ours.teacher.name, "password": PASSWORD})
    assert signed_in(tablet) == ours.teacher.pk
    assert (Game.objects.get().player0, ours.pupils.count()) == (ours.players[0], 2)


def test_forty_children_on_one_address_each_mistype_twice_and_all_get_in():
    ours = ScriptedClass(40)
    page, tablets = ours.open_door(), [at_the_door() for _ in range(12)]
    for place, player in enumerate(ours.players):
        tablet = tablets[place % len(tablets)]
        assert [type_code(tablet, WRONG_CARD), refusal(tablet.get(WRONG_DOOR))] == [
            "unknown_code"
        ] * 2
        if place % 2:
            ours.tablet(place, tablet)
        else:
            tablet.post(page, {"pupil": player.pk})
        assert int(tablet.session["_auth_user_id"]) == player.pk
        tablet.post("/classes/next-pupil/")


def test_one_guesser_is_stopped_and_the_class_is_not():
    ours, guesser = ScriptedClass(), at_the_door()
    answers = [type_code(guesser, WRONG_CARD) for _ in range(codes.GUESSES_A_BROWSER + 1)]
    assert answers == ["unknown_code"] * codes.GUESSES_A_BROWSER + ["too_many_codes"]
    assert type_code(guesser, ours.card()) == "too_many_codes"
    assert refusal(guesser.get(ours.open_door())) == "too_many_codes"
    assert type_code(at_the_door(), ours.card()) is None


def test_new_browsers_and_right_codes_win_a_guesser_no_more_tries(monkeypatch):
    monkeypatch.setattr(codes, "GUESSES_AN_ADDRESS", 3)
    ours = ScriptedClass()
    for _ in range(3):
        assert type_code(Client(), ours.card()) is None
        assert type_code(Client(), WRONG_CARD) == "unknown_code"
    assert type_code(Client(), ours.card(1)) == "many_codes_here"
    assert refusal(Client().get(ours.open_door())) == "many_codes_here"
    assert type_code(Client(), ours.card(1), REMOTE_ADDR="127.0.0.2") is None


def test_guessing_all_year_from_one_address_hardly_ever_finds_one_of_a_schools_cards():
    guesses = codes.GUESSES_AN_ADDRESS * 365 * 24 * 3600 / codes.ADDRESS_WINDOW_S
    assert 1200 * guesses / len(codes.ALPHABET) ** CARD_CODE_LENGTH < 1 / 100


def test_archived_class_is_signed_out_and_shut_until_it_is_brought_back():
    ours = ScriptedClass()
    tablet, page = ours.tablet(), ours.open_door()
    assert ours.press("archive", on="1") is None
    assert (signed_in(tablet), refusal(tablet.get(page))) == (None, "unknown_code")
    assert type_code(tablet, ours.card()) == ours.press("door", on="1") == "class_archived"
    ours.press("archive")
    assert signed_in(ours.tablet()) == ours.players[0].pk


def test_banned_pupil_can_learn_and_leaves_no_ban_to_the_next():
    ours = ScriptedClass()
    ban(ours.players[0].pk)
    tablet = ours.tablet(0)
    assert (tablet.get("/learn/").status_code, refusal(tablet.post("/play/bot/"))) == (
        200,
        "banned",
    )
    tablet.post("/classes/next-pupil/")
    assert ours.tablet(1, tablet).post("/play/bot/").url.startswith("/game/")
