import re
from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from games import actions as game_actions
from games.models import Game
from games.state import game_state
from history.offline_wins import file_offline_win
from moderation.models import Notice, Report
from moderation.site import site
from players import actions
from players.actions import create_guest
from players.models import BanReason, Block, Player
from puzzles.actions import report_try
from puzzles.shipped import by_rating
from tests.classes.scripted import ScriptedClass
from tests.games.test_starting import start
from tests.members import browser_of, member, moderator, sign_up_fields
from tests.offline.wins import WINS
from tests.ratings.scripted import rated
from tests.scripted import T0, ScriptedGame
from tests.series.rematches import finished, rematch, strip
from tests.tournaments.scripted import ScriptedEvent

pytestmark = pytest.mark.django_db
TURKISH = {"accept-language": "tr"}


@pytest.fixture
def mod():
    player = moderator()
    client = browser_of(player)
    client.player = player
    return client


def do(client, subject, verb, **fields):
    path = f"/admin/{subject._meta.app_label}/{subject._meta.model_name}/{subject.pk}/do/{verb}/"
    return client.post(path, {"why": "Because", **fields}, follow=True)


def found(client, path, **query):
    return list(client.get(f"/admin/{path}/", query).context["cl"].result_list)


def log():
    """Who, and what and why. Each entry ends with its author's name."""
    entries = LogEntry.objects.order_by("pk")
    assert all(entry.change_message.endswith(f" ({entry.user.name})") for entry in entries)
    return [(entry.user_id, entry.change_message.rsplit(" (", 1)[0]) for entry in entries]


def test_first_admin_comes_from_the_documented_command_and_appoints_moderators(client, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", "first-admin-1")
    call_command("createsuperuser", "--noinput", "--username", "Şükrü", verbosity=0)
    client.post("/admin/login/", {"username": "şükrü", "password": "first-admin-1"})
    helper = member()
    do(client, helper, "appoint")
    assert browser_of(helper).get("/admin/games/game/").status_code == 200
    do(client, helper, "dismiss")
    assert browser_of(helper).get("/admin/games/game/").status_code == 302


def test_group_can_delete_nothing_and_edit_only_texts():
    names = set(Group.objects.get(name="Moderators").permissions.values_list("codename", flat=True))
    assert len(names) == 23
    assert {name for name in names if name.startswith(("add", "change", "delete"))} == {
        "add_notice",
        "change_notice",
        "add_banreason",
        "change_banreason",
        "change_botprofile",
    }


def test_not_even_an_administrator_edits_a_game_by_hand():
    admin, scripted = browser_of(Player.objects.create_superuser("Root", "x")), finished()
    for path in (f"{scripted.id}/change/", f"{scripted.id}/delete/", "add/"):
        assert admin.post(f"/admin/games/game/{path}", {"winner": 1}).status_code == 403
    assert scripted.result == ("resigned", 0)


def test_games_are_found_by_player_id_and_address_and_filtered(mod):
    named = start(member("Işık"), create_guest())
    other = finished(kind="friend").game
    number = other.player1.guest_number
    for text, game in (
        ("IŞI", named),
        (f"Misafir {number}", other),
        (f"#{other.player0_id}", other),
        (other.id, other),
        (f"http://127.0.0.1/game/{named.id}/", named),
    ):
        assert found(mod, "games/game", q=text) == [game], text
    assert found(mod, "games/game", q="%' OR 1") == []
    assert mod.get("/admin/games/game/", {"q": "\0"}).status_code == 400
    assert found(mod, "games/game", status__exact="active") == [named]
    assert found(mod, "games/game", kind__exact="friend", ending__exact="resigned") == [other]
    assert found(mod, "games/game", created_at__year=T0.year - 1) == []
    assert list(mod.get("/admin/").context["live"]) == [named]
    assert found(mod, "series/series", q="ışık") == [named.in_series.series]


def test_abort_annul_and_restore_need_a_reason_and_are_logged(mod):
    first = finished()
    live = rematch(first)
    assert "required" in do(mod, live.game, "abort", why=" ").text
    assert "no longer possible" in do(mod, live.game, "annul").text
    assert (live.result, log()) == (("", None), [])

    do(mod, live.game, "abort", why="Server <move>")
    assert game_state(live.game)["outcome"]["note"] == "Server <move>"
    assert "no longer possible" in do(mod, live.game, "abort").text
    do(mod, first.game, "annul", why="Cheating")
    assert (live.result, strip(first)["score"]) == (("aborted", None), [0, 0])
    do(mod, first.game, "restore", why="A mistake")
    assert strip(first)["score"] == [1, 0]
    messages = ["Abort: Server <move>", "Annul: Cheating", "Restore the result: A mistake"]
    assert log() == [(mod.player.pk, message) for message in messages]
    assert "Server &lt;move&gt;" in mod.get("/admin/admin/logentry/").text


def test_ban_lift_rename_and_reset(mod):
    player, reason = member("Rude"), BanReason.objects.get(text_en="An offensive name")
    device = browser_of(player)
    do(mod, player, "ban", reason=reason.pk, hours=24)
    player.refresh_from_db()
    assert abs(player.banned_until - timezone.now() - timedelta(days=1)) < timedelta(hours=1)
    assert found(mod, "players/player", banned="yes") == [player]
    assert "Uygunsuz kullanıcı adı" in device.post("/play/bot/", headers=TURKISH).text
    do(mod, player, "lift-ban")
    assert "looks like a guest" in do(mod, player, "rename", name="Guest 1").text
    do(mod, player, "rename", name="Polite")
    assert "Polite" in device.post("/play/bot/", follow=True).text
    do(mod, player, "reset-password", password="a-new-password")
    assert device.get("/").context["me"] is None
    assert Client().login(username="polite", password="a-new-password")
    assert [message for _, message in log()] == [
        "Ban (A day; An offensive name): Because",
        "Lift the ban: Because",
        "Rename (Rude → Polite): Because",
        "Reset the password: Because",
    ]


def test_moderator_gains_no_rights_and_reads_no_hashes(mod):
    admin = Player.objects.create_superuser("Root", "x")
    for subject, verb in (
        (admin, "reset-password"),
        (moderator(), "ban"),
        (mod.player, "rename"),
        (member(), "appoint"),
    ):
        assert do(mod, subject, verb, password="a-new-password").status_code == 403
    assert mod.get("/admin/players/player/?password__startswith=m").status_code == 400
    assert mod.get("/admin/games/game/?player0__password__startswith=m").status_code == 400
    assert admin.password not in mod.get(f"/admin/players/player/{admin.pk}/change/").text


def test_report_keeps_its_evidence_and_waits_in_the_queue(mod):
    rude, reporter = member("Rude"), create_guest()
    scripted = ScriptedGame(start(rude, reporter)).play("11")
    fields = {"category": "name", "details": "<b>look</b>", "block": "on"}
    for _ in range(2):
        assert (
            "has been sent"
            in browser_of(reporter).post(f"/game/{scripted.id}/report/", fields).text
        )
    assert Block.objects.between(rude.pk, reporter.pk).exists()
    scripted.play("2")
    actions.delete_account(player_id=rude.pk, now=T0)

    (report,) = found(mod, "moderation/report")
    page = mod.get(f"/admin/moderation/report/{report.pk}/change/")
    assert (page.context["replay"]["moves"], "Rude" in page.text) == (["1", "1"], True)
    assert "&lt;b&gt;look" in page.text
    do(mod, report, "uphold")
    assert found(mod, "moderation/report") == []
    assert found(mod, "moderation/report", state="all", reported=rude.pk) == [report]


def test_report_names_a_guest_as_the_site_did(mod):
    guest, reporter = create_guest(), create_guest()
    browser_of(reporter).post(f"/game/{start(guest, reporter).id}/report/", {"category": "other"})
    Player.objects.filter(pk=guest.pk).update(kind="member", name="Later", username="later")
    page = mod.get(f"/admin/moderation/report/{Report.objects.get().pk}/change/")
    assert f">Guest {guest.guest_number}<" in page.text


def test_reports_are_limited():
    reporter = create_guest()
    client, games = browser_of(reporter), [start(reporter, create_guest(), None) for _ in range(6)]
    answers = [client.post(f"/game/{game.id}/report/", {"category": "other"}) for game in games]
    assert [answer.status_code for answer in answers] == [200] * 5 + [429]
    assert ("Wait an hour" in answers[5].text, Report.objects.count()) == (True, 5)


def test_texts_need_both_languages_and_are_shown_in_the_readers(mod, client):
    notice = {
        "text_en": "Back <soon>",
        "text_tr": "Birazdan buradayız",
        "shown": "on",
        "why": "Upgrade",
    }
    assert "required" in mod.post("/admin/moderation/notice/add/", notice | {"text_tr": ""}).text
    mod.post("/admin/moderation/notice/add/", notice)
    bot = {"name_en": "Old Korkut", "name_tr": "Dede Korkut", "why": "Theme"}
    bot |= {"description_en": "Wise", "description_tr": "Bilge"}
    mod.post("/admin/players/botprofile/hard/change/", bot)
    assert [message.split(": ")[1] for _, message in log()] == ["Upgrade", "Theme"]

    english, turkish = client.get("/bots/").text, client.get("/bots/", headers=TURKISH).text
    hard = re.compile(r'hard.svg" alt="">\s*<span class="about"><b>(.*)</b> <span[^>]*>(.*?)<')
    assert ("Back &lt;soon&gt;" in english, *hard.findall(english)) == (
        True,
        ("Old Korkut", "Wise"),
    )
    assert "Birazdan buradayız" in turkish
    assert hard.findall(turkish) == [("Dede Korkut", "Bilge")]
    assert "looks like a guest" in client.post("/sign-up/", sign_up_fields("dede korkut")).text
    Notice.objects.update(until=timezone.now())
    assert "Back &lt;soon&gt;" not in client.get("/").text
    call_command("migrate", verbosity=0)
    assert "Old Korkut" in client.get("/").text


@pytest.mark.parametrize("language", ["en", "tr"])
def test_every_list_and_page_opens(mod, language):
    scripted = finished()
    Client().post("/play/friend/")
    Client().post("/play/bot/")
    browser_of(scripted.game.player0).post(f"/game/{scripted.id}/report/", {"category": "other"})
    do(mod, scripted.game, "annul")
    Notice.objects.create(text_en="a", text_tr="b")
    ScriptedEvent().start()
    ScriptedClass(2)
    rated(member(), member())
    report_try(player_id=member().pk, puzzle=by_rating()[0], moves="", now=T0)
    file_offline_win(player_id=member().pk, game=WINS["1"], now=T0)
    options = {"headers": {"accept-language": language}}
    models = [model for app in mod.get("/admin/").context["app_list"] for model in app["models"]]
    assert len(models) == 13
    for model in models:
        rows = mod.get(model["admin_url"], **options).context["cl"].result_list
        assert rows
        for row in rows:
            assert mod.get(f"{model['admin_url']}{row.pk}/change/", **options).status_code == 200
    assert Game.objects.count() == 4


def test_moderator_does_not_judge_their_own_games_or_reports(mod):
    opponent = create_guest()
    scripted = ScriptedGame(start(mod.player, opponent))
    browser_of(opponent).post(f"/game/{scripted.id}/report/", {"category": "cheating"})
    assert do(mod, scripted.game, "abort").status_code == 403
    assert do(mod, Report.objects.get(), "dismiss").status_code == 404


@pytest.mark.parametrize(
    "address",
    ["games/game/?created_at__year=9999", "games/game/?id__regex=(", "games/game/?kind__regex=("],
)
def test_impossible_filter_is_a_bad_request(mod, address):
    assert mod.get(f"/admin/{address}").status_code == 400


def test_huge_id_in_a_filter_finds_nothing_or_is_refused(mod):
    assert mod.get(f"/admin/moderation/report/?reported={10**25}").status_code in (200, 400)


def test_ban_form_counts_what_each_length_would_end(mod):
    player = member()
    path = f"/admin/players/player/{player.pk}/do/ban/"
    assert "none of these right now" in mod.get(path).text
    for _ in range(2):
        ScriptedGame.challenge(players=(player, member())).accept()
    start(player, member())
    game_actions.invite_friend(host=player, time_control=None, now=T0)
    rows = re.findall(r'row">(.*?)</th><td>(\d)</td><td>(\d)</td><td>(\d)', mod.get(path).text)
    assert rows == [
        *((length, "1", "2", "1") for length in ("An hour", "A day", "A week")),
        *((length, "3", "0", "1") for length in ("30 days", "For good")),
    ]


def test_menu_has_every_page_and_pages_are_headed_by_what_they_show():
    boss = member("Kemal")
    Player.objects.filter(pk=boss.pk).update(is_staff=True, is_superuser=True)
    client = browser_of(boss, headers=TURKISH)
    menu = client.get("/admin/").context["app_list"]
    assert [str(each["name"]) for each in menu] == ["Moderasyon", "Oyuncular", "Oyunlar", "Site"]
    assert {each["model"] for group in menu for each in group["models"]} == set(site._registry)
    assert "<h1>Oyuncular</h1>" in client.get("/admin/players/player/").text
    assert "<h1>Kemal</h1>" in client.get(f"/admin/players/player/{boss.pk}/change/").text


def test_log_calls_a_pupil_by_their_number_in_its_readers_language(mod):
    pupil = ScriptedClass().players[0]
    do(mod, pupil, "ban", reason=BanReason.objects.first().pk, hours=1)
    log = mod.get("/admin/admin/logentry/", headers={"Accept-Language": "tr"})
    assert f">Öğrenci {pupil.guest_number}<" in log.text
