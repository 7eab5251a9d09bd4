"""The admin's first page, and the dates and the log as each reader sees them."""

from datetime import UTC, datetime, timedelta
from importlib.metadata import version

import pytest
from django.contrib.admin.models import LogEntry
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from bots.actions import start_bot_game
from games import actions
from mangala_site.backups import notes
from moderation.models import Notice
from players.actions import create_guest
from players.models import BanReason, Player
from tests.hosting.choices import choose
from tests.members import browser_of, member, moderator
from tests.moderation.test_admin import TURKISH, do

pytestmark = pytest.mark.django_db

LATE = datetime(2031, 12, 31, 22, 30, tzinfo=UTC)


def test_the_first_page_counts_the_weeks_people_and_tells_of_backups(settings, tmp_path):
    settings.DATA_DIR, now, ayla = tmp_path, timezone.now(), member()
    for players, days in (((ayla, create_guest()), 2), ((member(), member()), 8)):
        actions.start_game(players=players, kind="lobby", now=now - timedelta(days=days))
    start_bot_game(player=ayla, level="easy", time_control=None, now=now)
    client = browser_of(moderator())
    page = client.get("/admin/")
    week = page.context["status"]["week"]
    assert (week["players"], week["members"]) == (2, 1)
    assert [day["games"] for day in week["days"]] == [0, 0, 0, 0, 1, 0, 1]
    for words in (version("mangala-site"), "All is well", "Free disk", "MANGALA_BACKUP_DIR"):
        assert words in page.text

    notes.note_failure("/mnt/private: No space left on device")
    page = client.get("/admin/").text
    assert ("The last try failed" in page, "/mnt/private" in page) == (True, False)
    notes.note_backup(tmp_path / "one.zip")
    status = client.get("/admin/").context["status"]
    assert (status["backup_is_old"], status["backup_failure"]) == (False, None)


def test_the_first_page_needs_no_zone_that_the_database_may_not_know():
    client = browser_of(moderator())
    client.cookies["mangala1_zone"] = "Europe/Kiev"
    with CaptureQueriesContext(connection) as queries:
        assert client.get("/admin/").status_code == 200
    assert [each["sql"] for each in queries if "Kiev" in each["sql"]] == []


@pytest.mark.parametrize(
    ("cookie", "language", "expected"),
    [
        ("", "en", "1 Jan 2032, 01:30"),
        ("Nowhere/Else", "tr", "01 Ocak 2032 01:30"),
        ("America/New_York", "en", "31 Dec 2031, 17:30"),
    ],
)
def test_times_are_in_the_readers_zone_or_else_the_sites(cookie, language, expected):
    choose(time_zone="Europe/Istanbul")
    client, player = browser_of(moderator(), headers={"accept-language": language}), member()
    client.cookies["mangala1_zone"] = cookie
    do(client, player, "ban", reason=BanReason.objects.first().pk, hours=24)
    Player.objects.filter(pk=player.pk).update(banned_until=LATE, created_at=LATE)
    LogEntry.objects.update(action_time=LATE)
    for path in ("/admin/", "/admin/admin/logentry/"):
        assert expected in client.get(path).text, path
    assert f"→ {expected})" in client.get("/admin/players/player/").text
    assert (" 2032</time>" in client.get(player.get_absolute_url()).text) == ("2032" in expected)


def test_a_notice_ends_in_its_writers_zone():
    client = browser_of(moderator())
    client.cookies["mangala1_zone"] = "Europe/Istanbul"
    fields = {"text_en": "a", "text_tr": "b", "why": "c", "until_1": "01:30"}
    for day in ("0001-01-01", "9999-12-31"):
        page = client.post("/admin/moderation/notice/add/", fields | {"until_0": day})
        assert "Check the year" in page.text
    client.post("/admin/moderation/notice/add/", fields | {"until_0": "2032-01-01"})
    assert Notice.objects.get().until == LATE


def test_the_log_is_translated_but_for_its_authors_words():
    author, guest = moderator(), create_guest()
    client, reason = browser_of(author), BanReason.objects.get(text_en="An offensive name")
    do(client, guest, "ban", reason=reason.pk, hours=24, why="Rude (twice): see")
    page = client.get("/admin/admin/logentry/", headers=TURKISH).text
    assert f"Uzaklaştır (Bir gün; Uygunsuz kullanıcı adı): Rude (twice): see ({author})" in page
    assert ">Misafir " in page
