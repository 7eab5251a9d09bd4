import json
from datetime import timedelta

import pytest
from django.core import signing
from django.test import Client
from django.utils import timezone

from accounts.cleanup import forget_idle_guests
from bots import pool
from classes.actions.homework import set_homework
from classes.homework import marked
from classes.progress import progress_of
from history.models import OfflineWin, Record
from mangala_site.offline import tickets
from mangala_site.offline.puzzles import kept_puzzles
from players.actions import create_guest, delete_account, merge_guest
from players.models import Player
from puzzles.models import Attempt
from tests.classes.scripted import ScriptedClass, real_name, refusal
from tests.members import ban, browser_of, member
from tests.offline.wins import WINS, win
from tests.scripted import WON_GAMES
from tutorial.lessons import LESSONS
from tutorial.progress import lessons_of

pytestmark = pytest.mark.django_db

FIRST, SECOND = kept_puzzles()[:2]
LESSON = LESSONS[0].topic.slug


@pytest.fixture(scope="module", autouse=True)
def _stop_the_checker():
    yield
    pool._reviews.stop()


def tried(puzzle, moves=None, slipped=False):
    moves = puzzle.answer if moves is None else moves
    return {"kind": "puzzle", "puzzle": puzzle.id, "moves": moves, "slipped": slipped}


def standing(browser):
    return browser.get("/offline/standing/").json()


def deliver(ticket, *deeds, browser=None):
    fields = {"ticket": ticket, "deeds": json.dumps(deeds)}
    return (browser or Client()).post("/offline/progress/", fields)


def test_it_counts_as_it_would_have_online_and_a_second_delivery_adds_nothing():
    offline, online = browser_of(member()), browser_of(member())
    deeds = [tried(FIRST), tried(SECOND, "", slipped=True), tried(SECOND, slipped=True)]
    for deed in deeds:
        online.post(f"/puzzles/{deed['puzzle']}/try/", deed)
    for _ in range(2):
        answer = deliver(standing(offline)["ticket"], *deeds, *map(win, WINS))
        assert answer.json()["filed"] == [True] * 8
        found = standing(offline)
        assert found["rating"] == standing(online)["rating"] != standing(Client())["rating"]
        assert found["tries"] == {FIRST.id: True, SECOND.id: True}
        assert (found["beaten"], OfflineWin.objects.count()) == ([*WINS], 5)
    assert "You have beaten 5 of the 8" in offline.get("/bots/").text
    assert len(offline.get("/account/data/").json()["offline_wins"]) == 5
    assert not Record.objects.exists()


def test_what_did_not_happen_is_passed_over_and_the_rest_is_kept():
    browser, moves = browser_of(member()), WINS["easy"].moves
    false = [
        win("easy", moves=moves[:-1]),
        win("easy", moves=moves + "1"),
        win("easy", starter=0),
        # Legal and won, but the bot would never have played so.
        win("easy", strength=18),
        win("5", starter=0, moves="".join(WON_GAMES["mangala.1"])),
        win("easy", strength=12),
        *(win("easy", seed=seed) for seed in (-1, 2**32, None, [], float("inf"))),
        tried(FIRST) | {"puzzle": "aaaaaaaa"},
        tried(FIRST, {"a": 1}),
        *({"kind": "lessons", "slugs": "all"}, {"kind": []}, None, 7, "win"),
    ]
    answer = deliver(standing(browser)["ticket"], *false, win("1")).json()
    assert answer["filed"] == [False] * len(false) + [True]
    assert answer["text"] == "Some of what you did offline could not be saved."
    assert (standing(browser)["beaten"], standing(browser)["tries"]) == (["1"], {})


@pytest.mark.parametrize(
    "deeds", ["", "{}", "[" * 20_000, json.dumps([{}] * 26), "[ ]" + " " * 40_000]
)
def test_a_delivery_that_cannot_be_read_or_is_too_long_is_refused(client, deeds):
    fields = {"ticket": tickets.ticket_of(member()), "deeds": deeds}
    assert refusal(client.post("/offline/progress/", fields)) == "bad_choice"


def test_on_a_shared_tablet_it_reaches_the_child_who_did_it_and_their_homework():
    taught = ScriptedClass()
    homework = taught.call(set_homework, kind="bot", parts=["easy"], due=timezone.localdate())
    tablet = taught.tablet(0)
    first = standing(tablet)
    assert (first["name"], first["kind"]) == (real_name(0), "pupil")
    tablet.post("/classes/next-pupil/")
    taught.tablet(1, tablet)
    lessons = {"kind": "lessons", "slugs": [LESSON]}
    deliver(first["ticket"], tried(FIRST), win("easy"), lessons, browser=tablet)
    assert [each.player_id for each in Attempt.objects.all()] == [first["player"]]
    assert [(p.best_bot, p.lessons_done) for p in progress_of(taught.id)] == [("easy", 1), ("", 0)]
    (marking,) = marked([homework], taught.pupils)
    assert [each.done for each in marking.efforts] == [True, False]


def test_a_ticket_that_is_altered_or_old_is_refused(monkeypatch):
    player = member()
    assert refusal(deliver(tickets.ticket_of(player)[:-2], tried(FIRST))) == "out_of_date"
    with monkeypatch.context() as earlier:
        then = signing.b62_encode(int((timezone.now() - timedelta(days=121)).timestamp()))
        earlier.setattr(signing.TimestampSigner, "timestamp", lambda _: then)
        old = tickets.ticket_of(player)
    assert refusal(deliver(old, tried(FIRST))) == "out_of_date"
    assert not Attempt.objects.exists()


def test_a_ticket_is_no_use_to_whoever_has_the_same_id_after_a_restore():
    ticket = tickets.ticket_of(player := member())
    Player.objects.filter(pk=player.pk).update(created_at=player.created_at + timedelta(days=1))
    assert deliver(ticket, tried(FIRST)).json()["filed"] == [False]


def test_a_banned_players_progress_waits_but_for_lessons():
    ticket = tickets.ticket_of(player := member())
    ban(player.pk)
    for deed in (tried(FIRST), win("1")):
        assert refusal(deliver(ticket, {"kind": "lessons", "slugs": [LESSON]}, deed)) == "banned"
    assert lessons_of(player.pk) == [LESSON]
    assert (Attempt.objects.count(), OfflineWin.objects.count()) == (0, 0)


def test_a_stranger_becomes_a_guest_only_to_deliver(client):
    assert standing(client)["player"] is None
    guest = client.post("/offline/standing/").json()
    assert (guest["kind"], standing(client)["player"]) == ("guest", guest["player"])


def test_wins_keep_a_guest_follow_them_into_an_account_and_go_with_it():
    guest, player, now = create_guest(), member(), timezone.now()
    ticket = tickets.ticket_of(player)
    deliver(tickets.ticket_of(guest), win("1"), win("easy"))
    deliver(ticket, win("1"))
    forget_idle_guests(now=now + timedelta(days=3))
    merge_guest(guest_id=guest.pk, member_id=player.pk, now=now)
    rows = OfflineWin.objects.order_by("level").values_list("player", "level")
    assert [*rows.all()] == [(player.pk, "1"), (player.pk, "easy")]
    delete_account(player_id=player.pk, now=now)
    assert deliver(ticket, win("medium")).json()["filed"] == [False]
    assert not rows.exists()
