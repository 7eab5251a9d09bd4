from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from bots.actions import start_bot_game
from classes.actions import homework as actions
from classes.models import Homework
from games import actions as games
from games.models import Game
from puzzles import shipped
from puzzles.actions import report_try
from tests.classes.scripted import ScriptedClass, act, real_name, refusal
from tutorial.progress import merge_lessons

pytestmark = pytest.mark.django_db


def in_days(days):
    return timezone.localdate() + timedelta(days=days)


def set_one(taught, kind, **fields):
    return taught.browser.post(f"{taught.url}homework/", {"kind": kind, "due": in_days(7)} | fields)


def marking(taught):
    return taught.browser.get(f"{taught.url}homework/").context["markings"][0]


def who_is_done(taught):
    return [each.done for each in marking(taught).efforts]


def attempt(player, puzzle_id, moves=None, **more):
    puzzle = shipped.by_id()[puzzle_id]
    moves = puzzle.answer if moves is None else moves
    report_try(player_id=player.pk, puzzle=puzzle, moves=moves, now=timezone.now(), **more)


def test_a_class_gets_the_same_puzzles_and_the_teacher_sees_what_was_missed():
    taught = ScriptedClass(3)
    set_one(taught, "puzzles", theme="defence", grade="easy", count=4)
    ids, (keen, shaky, _) = Homework.objects.get().parts, taught.players
    assert ["defence" in shipped.by_id()[each].themes for each in set(ids)] == [True] * 4
    attempt(keen, ids[2], moves="")
    for each in ids:
        attempt(keen, each)
    attempt(shaky, ids[0])
    for each in ids[1:3]:
        attempt(shaky, each, moves="")
    assert who_is_done(taught) == [True, False, False]
    missed = [(number, [p.name for p in who]) for number, _, who in marking(taught).missed]
    assert missed == [(3, [real_name(0), real_name(1)]), (2, [real_name(1)])]

    tablet = taught.tablet(1)
    (shown,) = tablet.get("/classes/").context["homework_list"]
    address, visited = shown.efforts[0].url, []
    while address != "/classes/":
        page = tablet.get(address).context
        address, visited = page["onward"], [*visited, page["puzzle"].id]
    assert visited == ids[1:]


def test_lessons_are_done_when_all_are_and_late_after_the_date():
    taught = ScriptedClass(3)
    slugs = [slug for slug, _ in homework_choices(taught)][:2]
    set_one(taught, "lessons", parts=slugs)
    for player, done, days in zip(
        taught.players, (slugs, slugs, slugs[:1]), (0, 8, 0), strict=True
    ):
        merge_lessons(player_id=player.pk, slugs=done, now=timezone.now() + timedelta(days=days))
    efforts = marking(taught).efforts
    assert [(e.done, e.late) for e in efforts] == [(True, False), (True, True), (False, False)]
    assert efforts[2].url == f"/learn/#{slugs[1]}"


def homework_choices(taught):
    forms = taught.browser.get(f"{taught.url}homework/").context["forms"]
    return forms["lessons"].fields["parts"].choices


def beat(player, level, **stored):
    game = start_bot_game(player=player, level=level, time_control=None, now=timezone.now())
    for _ in range(4):
        game.refresh_from_db()
        move = game.rules.legal_moves(game.last_played().position)[0]
        act(games.play_move, game, game.player_at(game.turn), ply=len(game.moves), move=move)
    Game.objects.filter(pk=game.pk).update(**stored)
    act(games.resign, game, game.player1)


def test_a_bot_must_be_beaten_after_it_was_set_and_without_a_take_back():
    taught = ScriptedClass(4)
    early, fair, other, helped = taught.players
    beat(early, "medium")
    set_one(taught, "bot", level="medium")
    beat(fair, "medium")
    beat(other, "easy")
    beat(helped, "medium", take_backs=[1, 0])
    assert who_is_done(taught) == [False, True, False, False]
    assert 'name="level" value="medium"' in taught.tablet(0).get("/classes/").text


@pytest.mark.parametrize("spelling", ["%Y-%m-%d", "%d.%m.%Y", " %d/%m/%Y "])
def test_the_date_is_read_as_it_is_typed(spelling):
    set_one(ScriptedClass(), "bot", level="1", due=in_days(40).strftime(spelling))
    assert Homework.objects.get().due == in_days(40)


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"kind": "bot", "level": "1", "due": "2020-01-01"}, "Choose a day from today"),
        ({"kind": "bot", "level": "1", "due": "soon"}, "Enter a valid date"),
        ({"kind": "lessons"}, "Choose at least one first"),
        ({"kind": "puzzles", "grade": "easy", "count": 9999}, "Select a valid choice"),
    ],
)
def test_bad_homework_is_explained(fields, problem):
    assert problem in set_one(ScriptedClass(), **fields).text
    assert not Homework.objects.exists()


def test_homework_is_limited_and_only_its_own_class_removes_it(monkeypatch):
    monkeypatch.setattr(actions, "MOST_HOMEWORK", 1)
    ours, theirs = ScriptedClass(), ScriptedClass()
    set_one(ours, "bot", level="1")
    assert refusal(set_one(ours, "bot", level="easy")) == "too_much_homework"
    assert theirs.tablet().get("/classes/").context["homework_list"] == []
    for taught, left in ((theirs, 1), (ours, 0)):
        taught.press("remove-homework", homework_id=Homework.objects.get().pk)
        assert Homework.objects.count() == left
    set_one(ours, "bot", level="1")
    assert (ours.press("delete"), Homework.objects.count()) == (None, 0)


def test_a_pupil_is_reminded_for_two_weeks_past_the_date():
    taught = ScriptedClass()
    set_one(taught, "bot", level="1")
    tablet = taught.tablet()
    for days, shown in ((-14, 1), (-15, 0)):
        Homework.objects.update(due=in_days(days))
        assert len(tablet.get("/classes/").context["homework_list"]) == shown


def test_the_pages_queries_do_not_grow():
    def queries(size, times):
        taught = ScriptedClass(size)
        for _ in range(times):
            set_one(taught, "puzzles", grade="hard", count=8)
            set_one(taught, "bot", level="1")
        marking(taught)
        with CaptureQueriesContext(connection) as seen:
            marking(taught)
        return len(seen)

    assert queries(2, 1) == queries(20, 4)
