"""The analysis board on the server: values, their queue, the explorer and entered games."""

import importlib
import json
from datetime import timedelta

import pytest
from django.apps import apps
from django.test import Client
from django.utils import timezone

from accounts.cleanup import forget_idle_guests
from bots.actions import start_bot_game
from bots.analysis import appraising, keeping
from bots.analysis import desk as desks
from bots.analysis.appraisal import Appraisal
from bots.analysis.lines import Line
from bots.models import KeptGame, OpeningMove, Review
from bots.review import analysis as reviews
from bots.review import queue
from bots.review.findings import ReviewStage, Study
from games import actions
from games.positions import position_key
from games.rules.mangala import MANGALA, Position
from games.rules.position_text import write_position
from players.actions import create_guest, find_bot
from players.models import Player
from tests.bots.positions import random_game
from tests.bots.test_guard import after
from tests.bots.test_review_requests import finished, playing
from tests.bots.test_set_up_games import TEXT
from tests.clients import SHORT_GAME
from tests.commands import ROOT
from tests.members import PASSWORD, browser_of, member
from tests.scripted import T0, ScriptedGame, refused

START = write_position(MANGALA.start(0))
SOLVED = [json.loads(line) for line in (ROOT / "tests/cases/solved.jsonl").read_text().splitlines()]


def appraised(position, solver):
    appraisal = Appraisal(position_key(position))
    while not appraisal.done:
        appraisal = appraising.advance(appraisal, solver)
    return appraisal


@pytest.fixture(autouse=True)
def desk(monkeypatch):
    fresh = desks.Desk()
    monkeypatch.setattr("bots.analysis.views.desk", fresh)
    return fresh


def ask(client, position):
    return client.post(f"/analysis/values/?position={write_position(position)}").json()


def minimax(position, seat):
    if position.side is None:
        return MANGALA.score(position)[seat] - MANGALA.score(position)[1 - seat]
    following = (MANGALA.play(position, move).position for move in MANGALA.legal_moves(position))
    return (max if position.side == seat else min)(minimax(each, seat) for each in following)


def test_the_first_moves_have_the_books_values_at_once(solver):
    found = appraising.advance(Appraisal(position_key(MANGALA.start(0))), solver)
    assert [found.gains[pit] for pit in range(1, 7)] == [-8, -8, -8, -2, 0, -2]
    assert (found.done, len(found.exact), found.line[0]) == (True, 6, "5")


def test_values_and_the_line_agree_with_solved_positions(solver):
    cases = [case for case in SOLVED if 48 - case["board"][6] - case["board"][13] <= 26][::4]
    assert len(cases) > 20
    for case in cases:
        position = Position(tuple(case["board"]), case["side"])
        scores, found = MANGALA.score(position), appraised(position, solver)
        lead, best = scores[case["side"]] - scores[1 - case["side"]], max(found.gains.values())
        assert lead + best == case["value"]
        assert [pit for pit in sorted(found.exact) if found.gains[pit] == best] == case["best"]
        end = Line.of(position, found.line[: found.proved]).path[-1]
        if 48 - sum(MANGALA.score(end)) <= 6:
            assert minimax(end, case["side"]) == case["value"]


@pytest.mark.django_db
def test_each_pit_is_worth_what_plain_minimax_finds(desk, solver):
    position = Position((1, 0, 0, 2, 0, 0, 19, 0, 1, 0, 2, 1, 0, 22), 1)
    assert ask(Client(), position)["values"]["pits"] == []
    desk.note(appraised(position, solver))
    assert ask(Client(), position)["values"]["pits"] == [
        {"pit": int(pit), "value": minimax(MANGALA.play(position, pit).position, 1), "exact": True}
        for pit in "245"
    ]


def test_what_cannot_be_solved_in_the_time_stays_an_estimate(solver, monkeypatch):
    monkeypatch.setattr(appraising, "MOST_S", 0.1)
    found = appraised(Position((3, 5, 3, 5, 3, 5, 0, 2, 6, 2, 6, 2, 6, 0), 0), solver)
    assert (len(found.gains), found.exact, found.proved, len(found.line)) == (6, set(), 0, 10)


@pytest.mark.django_db
def test_the_best_line_stops_at_a_game_in_progress(desk):
    moves = random_game(2)
    desk.note(Appraisal(position_key(after(moves[:5])), {1: 0}, line=moves[5:10], proved=5))
    playing(member(), create_guest(), moves[:7])
    values = ask(Client(), after(moves[:5]))["values"]
    assert (values["line"], values["proved"]) == (moves[5:7], 2)
    assert ask(Client(), after(moves[:7])).keys() == {"code", "text"}


@pytest.mark.django_db
def test_a_player_in_a_live_game_gets_no_values_at_all():
    me = member()
    playing(me, create_guest(), clock="5+3")
    assert ask(browser_of(me), MANGALA.start(0))["code"] == "playing_live"


@pytest.mark.django_db
def test_new_positions_go_first_and_one_that_nobody_looks_at_waits(desk):
    desk.ask("old", player_id=1, address="school", now_s=0)
    desk.note(Appraisal("old", spent_s=2))
    desk.ask("new", player_id=2, address="school", now_s=1)
    assert desk.next(1).key == "new"
    desk.look("old", 3)
    assert (desk.pause_s(3), desk.pause_s(8)) == (0.6, 0.3)
    assert desk.next(8).key == "old"
    assert desk.next(10) is None


@pytest.mark.django_db
def test_new_positions_are_limited_with_room_for_a_class(desk):
    for number in range(desks.POSITIONS_A_MINUTE):
        for pupil in range(40):
            desk.ask(f"{pupil} {number}", player_id=pupil, address="school", now_s=number)
    with refused("too_fast"):
        desk.ask("one more", player_id=0, address="school", now_s=200)
    assert desk.ask("1 5", player_id=0, address="school", now_s=200)
    for number in range(desks.MOST_WAITING - 1):
        desk.ask(f"{number}", player_id=100 + number, address="town", now_s=200)
    with refused("analysis_busy"):
        desk.ask("one more", player_id=99, address="home", now_s=200)


def played(moves=""):
    rows = ask(Client(), after(moves))["played"]
    return {row["pit"]: (row["won"], row["drawn"], row["lost"]) for row in rows}


@pytest.mark.django_db
def test_the_explorer_counts_peoples_moves_in_results_that_stand():
    won = finished(SHORT_GAME)
    playing(member(), create_guest(), "25").act(actions.resign, 0)
    playing(member(), find_bot(level="easy"), "53").act(actions.resign, 0)
    actions.abort_game(game_id=playing(member(), create_guest(), "6").id, note="", now=T0)
    set_up = start_bot_game(
        player=member(), level="easy", time_control=None, set_up=after(""), now=T0
    )
    ScriptedGame(set_up).play("12").act(actions.resign, 0)
    assert (played(), played("2"), played("5")) == (
        {2: (1, 0, 1), 5: (0, 0, 1)},
        {1: (0, 0, 1), 5: (1, 0, 0)},
        {},
    )
    for annulled, counts in ((True, (0, 0, 1)), (False, (1, 0, 1))):
        actions.set_annulled(game_id=won.id, annulled=annulled, note="", now=T0)
        assert played()[2] == counts

    def rows():
        return sorted(OpeningMove.objects.values_list("game", "position_key", "pit", "result"))

    filed = rows()
    OpeningMove.objects.all().delete()
    importlib.import_module("bots.migrations.0004_file_openings").file_openings(apps, None)
    assert rows() == filed


@pytest.mark.django_db
def test_an_entered_game_is_reviewed_from_its_position_and_later_forgotten(solver):
    address = f"/analysis/review/{TEXT}/6536/"
    assert Client().get(address).context["data"]["starter"] == 1
    Client().post(f"{address}values/")
    review = queue.claim_next(holder="a", now=T0)
    study = Study.from_stored(review.study)
    while study.stage != ReviewStage.DONE:
        study = reviews.advance(study, solver)
    queue.save_step(review=review, study=study, now=T0)
    verdicts = Client().get(f"{address}values/").json()["review"]["verdicts"]
    assert [verdict["value"] for verdict in verdicts] == [4] * 5
    for days, left in ((29, 1), (31, 0)):
        queue.forget_entered(now=timezone.now() + timedelta(days=days))
        assert Review.objects.count() == left


@pytest.mark.django_db
@pytest.mark.parametrize("entered", [6, 7, 30])
def test_a_live_game_cannot_be_entered_for_review(entered):
    moves = random_game(2)
    playing(member(), create_guest(), moves[:6])
    address = f"/analysis/review/{START}/"
    answers = (
        Client().get(f"{address}{moves[:entered]}/"),
        Client().post(f"{address}{moves[:entered]}/values/"),
        Client().post(f"{address}{SHORT_GAME}/values/?line={moves[:entered]}"),
    )
    assert {answer["Mangala-Refusal"] for answer in answers} == {"position_in_play"}


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("line", "query"),
    [
        ("", "at=11"),
        ("?line=", "at=0"),
        ("?line=213", "at=3"),
        ("?line=25", "variations=25&line=1"),
    ],
)
def test_a_game_leads_to_the_board(line, query):
    answer = Client().get(f"/game/{finished(SHORT_GAME).id}/analysis/{line}")
    assert answer["Location"] == f"/analysis/?moves={SHORT_GAME}&{query}"


def keep(client, name, moves="52", **fields):
    answer = client.post("/analysis/keep/", {"name": name, "moves": moves, **fields})
    return answer.get("Mangala-Refusal") or answer["Location"]


def names_of(player):
    return [each.name for each in keeping.kept_by(player.pk)]


@pytest.mark.django_db
def test_a_kept_game_is_private_text_and_kept_once():
    me, other = member(), member()
    Player.objects.filter(pk=other.pk).update(is_staff=True, is_superuser=True)
    keep(browser_of(me), "First")
    assert keep(browser_of(me), " <b>Işık</b>\u202e ", variations="53,4").endswith("=53,4")
    assert names_of(me) == ["<b>Işık</b>"]
    assert "&lt;b&gt;Işık" in browser_of(me).get("/analysis/").text
    kept = KeptGame.objects.get()
    admin = "/admin/bots/keptgame/"
    for path in ("/analysis/", f"/analysis/review/{START}/52/", admin, f"{admin}{kept.pk}/change/"):
        answer = browser_of(other).get(path)
        assert (answer.status_code, "Işık" in answer.text) == (200, False)
    for player, left in ((other, 1), (me, 0), (me, 0)):
        assert browser_of(player).post(f"/analysis/kept/{kept.pk}/remove/").status_code == 302
        assert KeptGame.objects.count() == left


@pytest.mark.django_db
def test_keeping_refuses_bad_input_and_stops_at_the_limit(monkeypatch):
    monkeypatch.setattr(keeping, "MOST_KEPT", 1)
    client = browser_of(member())
    assert {keep(client, name) for name in ("", " \0", "x" * 61)} == {"bad_game_name"}
    bad = ({"moves": "57"}, {"variations": "5,7"}, {"variations": "5," * 1001})
    assert {keep(client, "A", **fields) for fields in bad} == {"bad_line"}
    answers = [keep(client, "A"), keep(client, "B", "53"), keep(client, "Renamed")]
    assert answers == ["/analysis/?moves=52", "too_many_kept", "/analysis/?moves=52"]


@pytest.mark.django_db
def test_kept_games_follow_a_guest_into_an_account_and_go_with_it():
    guest, me = Client(), member()
    keep(browser_of(me), "Mine")
    keep(guest, "The same")
    keep(guest, "Another", "53")
    forget_idle_guests(now=timezone.now() + timedelta(days=3))
    guest.post("/sign-in/", {"username": me.name, "password": PASSWORD})
    downloaded = guest.get("/account/data/").json()["kept_games"]
    assert [(each["name"], each["moves"]) for each in downloaded] == [
        ("Another", "53"),
        ("Mine", "52"),
    ]
    guest.post("/account/delete/", {"current": PASSWORD})
    assert not KeptGame.objects.exists()
