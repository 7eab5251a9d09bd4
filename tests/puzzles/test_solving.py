"""Ratings, misses, the daily puzzle and the sprint."""

import random
from datetime import UTC, date, datetime, timedelta
from functools import partial

import pytest
from django.test import Client
from django.utils import timezone

from accounts.cleanup import forget_idle_guests
from players import actions as players
from players.models import Player
from puzzles import actions, choosing, progress, shipped
from puzzles.models import Attempt, PuzzleRecord, SolvedDay, Sprint
from ratings.actions import set_hidden
from tests.members import PASSWORD, ban, browser_of, member, sign_up_fields
from tests.scripted import T0, at, race

pytestmark = pytest.mark.django_db


def puzzle(place=0, theme=""):
    return shipped.nearest(shipped.by_rating(theme), 750, 40)[place]


def wrong_pit(tried):
    return tried.steps[0].wrong[0].moves[0]


def report(player, tried, right=True, **more):
    moves = tried.answer if right else wrong_pit(tried)
    return actions.report_try(player_id=player.pk, puzzle=tried, moves=moves, now=T0, **more)


def post(browser, tried, **fields):
    return browser.post(f"/puzzles/{tried.id}/try/", {"moves": tried.answer} | fields)


def test_only_the_first_try_is_rated():
    player = member()
    assert report(player, puzzle(), right=False).rating_change < -100
    rating = progress.record_of(player.pk).rating
    after_a_slip = report(player, puzzle(), slipped=True)
    assert (after_a_slip.right, after_a_slip.missed, after_a_slip.solved_at) == (False, True, T0)
    assert not report(player, puzzle()).missed
    assert not report(player, puzzle(), right=False).missed
    assert progress.record_of(player.pk).rating == rating
    assert report(player, puzzle(1)).rating_change > 100


@pytest.mark.parametrize(("right", "share"), [(True, 0.2), (False, 0.7)])
def test_a_known_theme_counts_for_less(right, share):
    whole = report(member(), puzzle(), right).rating_change
    themed = report(member(), puzzle(), right, themed=True).rating_change
    assert themed == pytest.approx(share * whole, abs=1)


def seasoned(tries=progress.RATING_SHOWN_AFTER):
    player = member()
    for index, each in enumerate(shipped.by_rating()[-tries:]):
        report(player, each, right=index == 0)
    return player


def test_half_an_answer_or_one_after_a_hint_is_a_miss():
    long = next(each for each in shipped.by_rating() if len(each.steps) > 1)
    assert post(browser_of(seasoned()), long, moves=long.answer[0]).json()["change"] < 0
    assert post(browser_of(seasoned()), long, slipped="on").json()["change"] < 0
    assert post(browser_of(seasoned()), long).json()["change"] > 0


def test_a_newcomer_meets_no_rating_until_the_tenth_puzzle():
    browser = browser_of(seasoned(tries=8))
    ninth = post(browser, puzzle(), slipped="on").json()
    assert (ninth["rating"], ninth["change"]) == ("", None)
    assert browser.get("/puzzles/").context["rating"] == ""
    tenth = post(browser, puzzle(1)).json()
    assert browser.get("/puzzles/").context["rating"] == tenth["rating"] != ""


def test_the_next_puzzle_is_new_and_matches_the_rating_and_theme():
    rng, tried = random.Random(1), set()
    for rating in (600, 1200, 1800) * 30:
        chosen = choosing.to_match(rating, "chain", tried, rng)
        assert ("chain" in chosen.themes, chosen.id in tried) == (True, False)
        assert abs(chosen.rating - rating) < 250
        tried.add(chosen.id)
    assert "chain" in choosing.to_match(900, "chain", shipped.by_id(), rng).themes


def test_misses_come_round_until_each_is_solved_cleanly():
    player = member()
    browser, missed = browser_of(player), sorted(map(puzzle, range(2)), key=lambda each: each.id)
    for each in missed:
        report(player, each, right=False)
    report(player, puzzle(2))
    address, seen = "/puzzles/next/?misses=", []
    for slipped in ("on", "", ""):
        page = browser.get(address, follow=True).context
        seen.append(page["puzzle"])
        post(browser, seen[-1], slipped=slipped)
        address = page["onward"]
    assert seen == [*missed, missed[0]]
    assert browser.get(address).url == "/puzzles/"


def test_a_theme_is_weak_after_enough_misses():
    player = member()
    alone = {
        key: [p for p in shipped.by_rating(key) if len(p.themes) == 1] for key in progress.THEMES
    }
    for theme, rights in (("defence", "1000"), ("even_capture", "000"), ("empty_capture", "1110")):
        for each, right in zip(alone[theme], rights, strict=False):
            report(player, each, right == "1")
    scores = progress.theme_scores(player.pk)
    assert [(s.theme.key, s.right, s.tried) for s in scores if s.weak] == [("defence", 1, 4)]
    assert "Needs practice" in browser_of(player).get("/puzzles/").text


def test_a_streak_is_counted_in_the_players_own_days(monkeypatch):
    browser = browser_of(member())
    browser.cookies["mangala1_zone"] = "Europe/Istanbul"

    def solve(day, hour):
        moment = datetime(2027, 3, day, hour, tzinfo=UTC)
        monkeypatch.setattr(timezone, "now", lambda: moment)
        browser.force_login(Player.objects.get(kind="member"))
        page = browser.get("/puzzles/daily/").context
        assert page["puzzle"] == browser.get("/").context["daily"]["puzzle"]
        return page["day"].day, post(browser, page["puzzle"], day=page["day"]).json()["streak"]

    # Ten in the evening in Greenwich is the next day in Istanbul.
    assert solve(1, 20) == (1, "1 day in a row")
    assert solve(1, 22) == (2, "2 days in a row")
    assert solve(2, 20) == (2, "2 days in a row")
    assert solve(4, 12) == (4, "1 day in a row")
    player = Player.objects.get(kind="member").pk
    lengths = [progress.streak_of(player, date(2027, 3, day)).length for day in (2, 3, 5, 6)]
    assert lengths == [2, 2, 1, 0]


def test_only_solving_that_days_puzzle_on_that_day_counts():
    browser, today = Client(), timezone.localdate()
    old = today - timedelta(days=2)
    post(browser, choosing.daily(old), day=old)
    post(browser, choosing.daily(old), day=today)
    post(browser, choosing.daily(today), day=today, moves="")
    assert not SolvedDay.objects.exists()
    assert len({choosing.daily(today + timedelta(days=n)).id for n in range(365)}) == 365


def test_a_sprint_counts_what_is_right_in_time_and_once():
    player = member()
    ids = actions.start_sprint(player_id=player.pk, now=T0).puzzles
    run = [shipped.by_id()[each] for each in ids]
    assert (len(set(ids)), run[0].rating < 600 < 1200 < run[-1].rating) == (80, True)

    def answer(place, when, right=True):
        moves = run[place].answer if right else wrong_pit(run[place])
        facts = {"player_id": player.pk, "puzzle_id": ids[place], "now": at(when)}
        sprint = actions.answer_in_sprint(moves=moves, **facts)
        return sprint.answered, sprint.solved

    assert [answer(0, 1), answer(0, 2), answer(5, 3)] == [(1, 1)] * 3
    assert actions.start_sprint(player_id=player.pk, now=at(4)).answered == 1
    assert answer(1, 5, right=False) == (2, 1)
    assert [answer(2, 172), answer(3, 174)] == [(3, 2)] * 2
    assert actions.start_sprint(player_id=player.pk, now=at(175)).solved == 0
    assert (progress.record_of(player.pk).best_sprint, Attempt.objects.count()) == (2, 0)


def test_a_guest_keeps_everything_on_signing_up_and_is_not_forgotten():
    browser = Client()
    post(browser, puzzle())
    rating = PuzzleRecord.objects.get().rating
    forget_idle_guests(now=timezone.now() + timedelta(days=3))
    assert browser.post("/sign-up/", sign_up_fields("Ayla")).status_code == 302
    assert browser.get("/puzzles/").context["record"].rating == rating > 700
    assert 'id="puzzles" class="stage" data-done="1"' in browser.get("/learn/").text
    held = browser.get("/account/data/").json()["puzzles"]
    assert [(each["puzzle"], each["right"]) for each in held["tries"]] == [(puzzle().id, True)]


@pytest.mark.parametrize("has_tried", [False, True])
def test_signing_in_merges_a_guests_puzzles_and_deleting_forgets_them(has_tried):
    browser, ayla, today = Client(), member("Ayla"), timezone.localdate()
    post(browser, puzzle())
    post(browser, choosing.daily(today), day=today)
    PuzzleRecord.objects.update(best_sprint=9)
    if has_tried:
        report(ayla, puzzle(), right=False)
    browser.post("/sign-in/", {"username": "Ayla", "password": PASSWORD})
    record = PuzzleRecord.objects.get()
    assert (record.pk, record.best_sprint, record.rating < 700) == (ayla.pk, 9, has_tried)
    assert progress.attempts_of(ayla.pk).get(puzzle=puzzle().id).right != has_tried
    assert (Attempt.objects.count(), progress.streak_of(ayla.pk, today).length) == (2, 1)
    actions.start_sprint(player_id=ayla.pk, now=T0)
    players.delete_account(player_id=ayla.pk, now=timezone.now())
    assert not any(each.objects.exists() for each in (PuzzleRecord, Attempt, SolvedDay, Sprint))


def test_hidden_ratings_stay_hidden_and_a_banned_player_leaves_no_record():
    hider, banned = seasoned(), member()
    set_hidden(player_id=hider.pk, hidden=True)
    assert post(browser_of(hider), puzzle()).json() == {"rating": "", "change": None, "streak": ""}
    ban(banned.pk)
    assert post(browser_of(banned), puzzle()).json()["code"] == "banned"
    assert not progress.attempts_of(banned.pk).exists()


@pytest.mark.parametrize(
    "path",
    [
        "/puzzles/next/?theme=kalah",
        "/puzzles/sheet/?grade=x",
        "/puzzles/sheet/?set=aaaaaaaa",
        "/puzzles/sheet/?set=" + "-".join(f"a{n}" for n in range(500)),
    ],
)
def test_an_unknown_choice_is_refused(client, path):
    assert client.get(path)["Mangala-Refusal"] == "bad_filter"


@pytest.mark.parametrize("theme", progress.THEMES)
def test_a_set_keeps_close_to_its_grade_and_repeats_nothing(theme):
    for grade, (low, high) in choosing.GRADES.items():
        first = choosing.for_set(theme, grade, 8, random.Random(1))
        assert low - 200 <= first[0].rating <= first[-1].rating <= high + 200
        second = choosing.for_set(theme, grade, 8, random.Random(1), [each.id for each in first])
        assert not set(first) & set(second)


def test_a_worksheet_keeps_its_puzzles_and_has_their_answers(client):
    address = client.get("/puzzles/sheet/?theme=defence&grade=medium").url
    rows = client.get(address).context["rows"]
    assert rows == client.get(address).context["rows"]
    assert len({each.id for each, *_ in rows}) == 8
    for each, _, turns, names in rows:
        assert "Defence" in names
        assert "".join(own + reply for own, reply in turns).replace(", ", "") == each.moves


@pytest.mark.django_db(transaction=True)
def test_two_tabs_that_report_at_once_rate_it_once():
    player = member()
    race(*[partial(report, player, puzzle())] * 3)
    assert round(progress.record_of(player.pk).rating) == 700 + Attempt.objects.get().rating_change
