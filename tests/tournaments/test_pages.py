"""Every page in every state, and the forms that lead from one to the next."""

import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games import uptime
from players import actions as players
from players.actions import create_guest
from tests.members import browser_of, member
from tests.scripted import T0
from tests.tournaments.scripted import ScriptedEvent, addresses, pupil
from tournaments.actions import entering, organising, rounds, seats
from tournaments.models import Tournament
from tournaments.names import Named

pytestmark = pytest.mark.django_db

SETTINGS = {"name": "Kupa", "on_wood": "True", "format": "swiss", "sets": "3"}
SETTINGS |= {"rules_key": "mangala.1", "clock": "5+3", "seeded_by_lot": "False"}


def open_all(event, *visitors):
    """Returns all that the organiser was shown."""
    shown, organiser = [], browser_of(event.organiser, headers={"accept-language": "tr"})
    for path in addresses(event, event.code, desk=True):
        answer = organiser.get(path)
        assert answer.status_code == 200 or answer["Mangala-Refusal"] == "nothing_to_print", path
        assert answer.status_code != 200 or answer["X-Robots-Tag"] == "noindex, nofollow"
        shown.append(answer.text if "html" in answer["Content-Type"] else "")
    for visitor in visitors:
        assert visitor.get(f"/tournaments/{event.code}/").status_code == 200
    return "".join(shown)


@pytest.mark.parametrize("format", ["swiss", "round_robin", "knockout"])
def test_pages_open_at_every_stage(format):
    event = ScriptedEvent(0, format=format, on_wood=False, sets=2, third_place=True)
    open_all(event)
    entrants = [browser_of(event.join("Ali").player), Client()]
    open_all(event, *entrants)
    entrants += [browser_of(event.join(name).player) for name in ("Can", "Ece", "Ela", "Nur")]
    event.call(rounds.request_round, number=1)
    open_all(event, *entrants)
    event.preview()
    open_all(event, *entrants)
    open_all(event.start().end_set(0), *entrants)
    event.pause()
    event.mark(3, "absent")
    event.to_entrant(entering.remove_entrant, 2)
    event.close_round().preview()
    open_all(event, *entrants)
    assert ">Can<" not in open_all(event.play_out(), *entrants)


@pytest.mark.parametrize("format", Tournament.Format.values)
def test_pages_open_for_two_who_never_came_and_are_then_erased(format):
    event = ScriptedEvent(2, format=format).start().enter("--")
    open_all(event)
    for seed in (1, 2):
        event.to_entrant(entering.remove_entrant, seed)
    organising.set_closed(tournament_id=event.id, closed=True, now=T0)
    assert pupil(1) not in open_all(event)


def test_names_are_never_markup():
    event = ScriptedEvent(0, name='<x-a>"%(name)s{0}', format="round_robin", on_wood=False)
    event.add(*[Named("<x-a>Ali%s", '"><x-a>', "</script><x-a>")] * 3)
    shown = open_all(event.start()) + open_all(event.play_out())
    assert ("<x-a" in shown, "&lt;x-a&gt;Ali%s (2)" in shown) == (False, True)


@pytest.mark.parametrize(("format", "on_wood"), [("swiss", True), ("knockout", False)])
def test_queries_do_not_grow_with_the_field(format, on_wood):
    def queries(size):
        event = ScriptedEvent(size, format=format, on_wood=on_wood).start()
        for board in event.sheet.latest.boards[: size // 8]:
            for entrant in board.entrants:
                event.as_player(seats.claim, create_guest(), entrant_id=entrant.pk)
        browser, counts = browser_of(event.organiser), []
        for path in addresses(event, event.code, desk=True):
            uptime.now()  # or the request would be the one that notices a pause
            with CaptureQueriesContext(connection) as made:
                browser.get(path)
            reads = [each["sql"] for each in made if each["sql"].startswith("SELECT")]
            counts.append(sum("games_uptime" not in each for each in reads))
        return counts

    assert queries(8) == queries(200)


def test_teacher_goes_from_a_pasted_list_to_a_corrected_result():
    teacher = browser_of(member())
    made = teacher.post("/tournaments/new/", SETTINGS | {"names": "1. ALİ KAYA\n2. AYŞE IŞIK"})
    home = made.url.removesuffix("desk/")
    preview = teacher.post(f"{home}do/pair/", {"number": 1}, follow=True).context["round"]
    teacher.post(f"{home}do/start/", {"round_id": preview.row.pk})
    assert "Ayşe Işık" in Client().get(f"{home}projector/").text
    board = preview.boards[0].pk
    teacher.post(f"{home}do/result/", {"pairing_id": board, "seen": 0, "result": "1-0"})
    mine = {"seen": 0, "result": "0-1", "sets": "½-2½", "stones": "60 84"}
    unseen = teacher.post(f"{home}boards/{board}/", mine)
    assert "another result" in unseen.text
    mine["seen"] = re.search(r'name="seen" value="(\d+)"', unseen.text)[1]
    assert teacher.post(f"{home}boards/{board}/", mine).status_code == 302
    winner = Client().get(f"{home}standings/").context["page"][0]
    assert (winner.entrant, winner.set_difference) == (preview.boards[0].b, 2)


def test_desk_warns_before_it_calls_off_a_game_that_began_after_it_was_first_drawn():
    event = ScriptedEvent.on_screens()
    event.call(rounds.start_round, round_id=event.preview())
    teacher, desk = browser_of(event.organiser), f"/tournaments/{event.code}/desk/"
    teacher.get(desk)
    players.set_online(player_id=event.tend().player(1).pk, online=False, now=T0)
    assert "The game on screens is called off." in teacher.get(desk).text


def test_script_gets_a_refusal_s_text():
    event = ScriptedEvent(1)
    answer = browser_of(event.organiser).post(
        f"/tournaments/{event.code}/do/pair/", {"number": 1}, headers={"Mangala-Part": "verb"}
    )
    assert answer["Mangala-Refusal"] == "too_few_entrants"
    assert "at least two" in answer.json()["text"]


def test_longest_list_is_taken_and_a_longer_one_refused_clearly():
    teacher = browser_of(member())
    rows = [f"Gülşah Çağlayanoğlu {n}\tŞehit Öğretmen İlkokulu\tKüçükler" for n in range(2049)]
    for count, status in ((2049, 200), (2048, 302)):
        answer = teacher.post("/tournaments/new/", SETTINGS | {"names": "\r\n".join(rows[:count])})
        assert (answer.status_code, "at most 2,048" in answer.text) == (status, status == 200)
    assert Tournament.objects.get().entrants.count() == 2048


@pytest.mark.parametrize("language", ["en", "tr"])
def test_copy_has_the_same_settings_and_names(language):
    event = ScriptedEvent(0, format="knockout", sets=5)
    named = [Named("Kaya, Ali", "Gazi; Of", "Minik"), Named("Ece Liste", "", "2015")]
    event.add(*named)
    teacher = browser_of(event.organiser, headers={"accept-language": language})
    first = teacher.get(f"/tournaments/new/?copy={event.id}").context["form"].initial
    teacher.post("/tournaments/new/", {name: v for name, v in first.items() if v is not None})
    copy = Tournament.objects.latest("pk")
    assert (copy.pk != event.id, copy.format, copy.sets) == (True, "knockout", 5)
    assert list(copy.entrants.order_by("order").values_list(*Named._fields)) == named
    assert "Kaya" not in browser_of(member()).get(f"/tournaments/new/?copy={event.id}").text


def test_child_joins_by_a_sloppy_code_and_is_offered_the_teacher_s_name_first():
    event, child = ScriptedEvent(2), Client()
    typed = " ".join(event.code.lower().replace("0", "o"))
    door = child.post("/join/", {"code": typed}).url
    asked = child.post(door, {"name": "ogrenci 2"})
    assert asked.context["namesakes"] == [event.entrant(2)]
    assert child.post(door, {"claim": event.entrant(2).pk}).status_code == 302
    assert "already on another" in Client().post(door, {"claim": event.entrant(2).pk}).text
    child.post(f"{door}?another", {"name": "Ece"})
    assert [each.player_id is None for each in event.sheet.entrants] == [True, False, True]


def test_seat_moves_on_a_press_and_not_on_opening_its_link():
    event, tablet = ScriptedEvent.on_screens(), browser_of(guest := create_guest())
    event.to_entrant(seats.offer_seat, 1)
    link = f"/join/{event.entrant(1).seat_code.lower()}/"
    assert (pupil(1) in tablet.get(link).text, event.player(1) == guest) == (True, False)
    tablet.post(link)
    assert event.player(1) == guest
    assert Client().get(link)["Mangala-Refusal"] == "unknown_code"


def test_log_opens_after_an_organiser_s_account_is_gone():
    event, helper = ScriptedEvent(), member("Yardımcı")
    event.add_organiser(helper)
    event.do(organising.lock_entry, by=helper, on=True)
    players.delete_account(player_id=helper.pk, now=T0)
    log = Client().get(f"/tournaments/{event.code}/log/").text
    assert ("Entry was locked" in log, "Yardımcı" in log) == (True, False)
