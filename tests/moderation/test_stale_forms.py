"""Two moderators have the same form open."""

import re
from functools import partial

import pytest
from django.contrib.admin.models import LogEntry
from django.utils import timezone

from moderation.models import Notice, Report
from players.actions import create_guest
from players.models import FOR_GOOD, BanReason, BotProfile, Player
from tests.games.test_starting import start
from tests.members import PASSWORD, ban, browser_of, member, moderator
from tests.moderation.test_admin import do
from tests.scripted import ScriptedGame, race
from tests.series.rematches import finished

pytestmark = pytest.mark.django_db
STALE = "has changed since you opened the form"


@pytest.fixture
def slow():
    return browser_of(moderator())


@pytest.fixture
def quick():
    return browser_of(moderator())


def seen_in(page):
    return re.search(r'name="seen" value="(\w+)"', page.text)[1]


def opened(client, subject, verb):
    """Returns the way to send that form later."""
    meta = subject._meta
    page = client.get(f"/admin/{meta.app_label}/{meta.model_name}/{subject.pk}/do/{verb}/")
    return partial(do, client, subject, verb, seen=seen_in(page))


def test_stale_ban_shows_the_colleagues_and_goes_through_only_when_sent_again(slow, quick):
    player, reason = member(), BanReason.objects.first().pk
    send = opened(slow, player, "ban")
    opened(quick, player, "ban")(reason=reason, hours=0, why="Threats")
    page = send(reason=reason, hours=1, why="My own words")
    player.refresh_from_db()
    assert (player.banned_until, LogEntry.objects.count()) == (FOR_GOOD, 1)
    for text in (STALE, "Threats", "My own words", "This replaces their present ban"):
        assert text in page.text
    assert "Done" in send(reason=reason, hours=1, seen=seen_in(page)).text


def test_stale_lift_leaves_a_newer_ban(slow):
    player = member()
    ban(player.pk, FOR_GOOD.replace(year=3000))
    send = opened(slow, player, "lift-ban")
    ban(player.pk)
    assert STALE in send().text
    assert Player.objects.get(pk=player.pk).banned_until == FOR_GOOD


@pytest.mark.parametrize("verb", ["rename", "reset-password"])
def test_stale_name_or_password_leaves_the_colleagues(slow, quick, verb):
    player = member()
    send, stored = opened(slow, player, verb), Player.objects.filter(pk=player.pk).values()
    do(quick, player, verb, name="First", password="first-password")
    first = stored.get()
    assert STALE in send(name="Second", password="second-password").text
    assert stored.get() == first


def test_stale_annul_notices_that_a_colleague_annulled_and_restored(slow, quick):
    scripted = finished()
    send = opened(slow, scripted.game, "annul")
    do(quick, scripted.game, "annul")
    do(quick, scripted.game, "restore")
    assert (STALE in send().text, scripted.game.annulled) == (True, False)


def test_moves_do_not_make_an_abort_stale(slow):
    scripted = ScriptedGame.start()
    send = opened(slow, scripted.game, "abort")
    scripted.play("11")
    assert "Done" in send().text


def test_report_is_not_dismissed_with_an_addition_unread(slow):
    reporter = create_guest()
    tell = partial(browser_of(reporter).post, f"/game/{start(reporter, member()).pk}/report/")
    tell({"category": "other"})
    send = opened(slow, Report.objects.get(), "dismiss")
    tell({"category": "other", "details": "There is more"})
    assert (STALE in send().text, Report.objects.get().status) == (True, "open")


@pytest.mark.parametrize("model", [Notice, BanReason, BotProfile])
def test_stale_text_shows_the_colleagues_and_keeps_what_was_typed(slow, quick, model):
    Notice.objects.create(text_en="a", text_tr="b")
    text = model.objects.first()
    path = f"/admin/{model._meta.app_label}/{model._meta.model_name}/{text.pk}/change/"

    def send(client, words, seen):
        names = (f"{n}_{code}" for n in ("text", "name", "description") for code in ("en", "tr"))
        return client.post(path, dict.fromkeys(names, words) | {"why": "So", "seen": seen})

    seen = seen_in(slow.get(path))
    assert send(quick, "Theirs", seen).status_code == 302
    page = send(slow, "Mine", seen)
    assert all(words in page.text for words in (STALE, "It is now: Theirs", "Mine"))
    assert str(model.objects.get(pk=text.pk)) == "Theirs"
    assert send(slow, "Mine", seen_in(page)).status_code == 302
    assert str(model.objects.get(pk=text.pk)) == "Mine"


@pytest.mark.django_db(transaction=True)
def test_of_two_forms_sent_at_once_one_counts():
    player = member()
    admins = [browser_of(Player.objects.create_superuser(name, PASSWORD)) for name in ("A1", "A2")]
    race(*(partial(opened(each, player, "rename"), name=f"N{id(each)}") for each in admins))
    assert LogEntry.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_two_administrators_banning_each_other_leave_one():
    one, two = (Player.objects.create_superuser(name, PASSWORD) for name in ("One", "Two"))
    fields = {"reason": BanReason.objects.create(text_en="a", text_tr="b").pk, "hours": 0}
    race(*(partial(do, browser_of(a), b, "ban", **fields) for a, b in ((one, two), (two, one))))
    assert Player.objects.filter(banned_until__gt=timezone.now()).count() == 1
