"""A moderator who plays can be reported like anybody else."""

import shutil

import pytest
from django.contrib.admin.models import LogEntry

from games import actions as game_actions
from moderation.actions import report_opponent
from moderation.models import Report
from players.actions import create_guest, find_bot
from players.models import BanReason, Player
from tests.clients import without_token
from tests.games.test_starting import start
from tests.members import PASSWORD, browser_of, member, moderator
from tests.moderation.test_admin import do, found
from tests.scripted import T0, ScriptedGame

pytestmark = pytest.mark.django_db


@pytest.fixture(params=["moderator", "administrator"])
def accused(request):
    if request.param == "moderator":
        return moderator()
    return Player.objects.create_superuser("Accused", PASSWORD)


def played(one, another):
    scripted = ScriptedGame(start(one, another, None))
    scripted.act(game_actions.resign, 0)
    return scripted.game


def report(game, reporter):
    return report_opponent(
        game_id=game.pk, player_id=reporter.pk, category="other", details="Secret", now=T0
    )


def text_of(response):
    return response.status_code, without_token(response.text)


def test_no_page_changes_for_a_moderator_when_they_are_reported_and_it_is_decided(
    accused, monkeypatch
):
    # The first page shows the free space, which other programs change.
    disk = shutil.disk_usage(".")
    monkeypatch.setattr(shutil, "disk_usage", lambda path: disk)
    reporter, mod = member(), browser_of(accused)
    colleague = browser_of(Player.objects.create_superuser("Colleague", PASSWORD))
    game = played(accused, reporter)
    do(colleague, game, "annul", why="Public")
    subjects = [f"players/player/{accused.pk}", f"players/player/{reporter.pk}"]
    subjects.append(f"games/game/{game.pk}")
    paths = [
        "",
        "moderation/report/?state=all&_facets=True",
        f"moderation/report/?state=all&reported={accused.pk}",
        "admin/logentry/",
        "admin/logentry/?q=secret",
        *(f"{subject}/{page}/" for subject in subjects for page in ("change", "history")),
    ]

    def pages():
        return {path: text_of(mod.get(f"/admin/{path}")) for path in paths}

    before = pages()
    assert {status for status, _ in before.values()} == {200}
    made = report(game, reporter)
    assert pages() == before
    assert found(colleague, "moderation/report") == [made]
    do(colleague, made, "dismiss", why="Secret")
    for player in (accused, reporter):
        do(colleague, player, "rename", name=player.name, why="Secret")
    do(colleague, game, "restore", why="Secret")
    do(colleague, game, "annul", why="Public")
    assert len(found(colleague, "admin/logentry", q="secret")) == 4
    assert "Secret" in colleague.get(f"/admin/players/player/{reporter.pk}/history/").text
    assert pages() == before


def test_report_about_oneself_answers_like_one_that_does_not_exist(accused):
    reporter, mod = create_guest(), browser_of(accused)
    made = report(played(accused, reporter), reporter)
    do(browser_of(moderator()), made, "dismiss")
    for model, key in (
        ("moderation/report", made.pk),
        ("admin/logentry", LogEntry.objects.get().pk),
    ):
        for page in ("change", "history", "delete", "do/uphold"):
            real, missing = (mod.get(f"/admin/{model}/{pk}/{page}/") for pk in (key, key + 1))
            assert real.status_code == missing.status_code != 200


def test_every_opponent_is_out_of_reach_in_the_same_words(accused):
    reporter, silent, playing, mod = member(), member(), member(), browser_of(accused)
    report(played(accused, reporter), reporter)
    played(silent, accused)
    running = ScriptedGame(start(accused, playing))
    fields = {"reason": BanReason.objects.first().pk, "hours": 1, "name": "New"}
    for opponent in (reporter, silent, playing):
        for verb in ("ban", "lift-ban", "rename", "reset-password"):
            answer = do(mod, opponent, verb, password="a-new-password", **fields)
            assert (answer.status_code, "have played against" in answer.text) == (403, True)
        page = mod.get(f"/admin/players/player/{opponent.pk}/change/").text
        assert ("/do/ban/" in page, "have played against" in page) == (False, True)
    assert (running.result, LogEntry.objects.count()) == (("", None), 0)


def test_opponents_other_games_and_reports_are_out_of_reach_too(accused):
    opponent, third, mod = member(), member(), browser_of(accused)
    played(accused, opponent)
    theirs = played(third, opponent)
    assert do(mod, theirs, "annul").status_code == 403
    assert do(mod, report(theirs, opponent), "dismiss").status_code == 403
    assert Report.objects.get().status == "open"


def test_neither_a_challenge_nor_a_shared_bot_puts_anyone_out_of_reach(accused):
    pest, bot, mod = member(), find_bot(level="easy"), browser_of(accused)
    sent = browser_of(pest).post(
        f"/games/new/?with={accused.pk}", {"rules": "mangala.1", "clock": "none"}
    )
    assert sent.status_code == 302
    played(accused, bot)
    assert "Done" in do(mod, played(pest, bot), "annul").text
    assert "Done" in do(mod, pest, "rename", name="Polite").text


def test_administrator_appoints_and_dismisses_someone_they_have_played():
    root, friend = Player.objects.create_superuser("Root", PASSWORD), member()
    played(root, friend)
    for verb in ("appoint", "dismiss"):
        assert "Done" in do(browser_of(root), friend, verb).text
