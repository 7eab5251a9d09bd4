"""A page costs the same whatever the size of the class and of the school."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from classes.feeds import CLASS, CLASS_BOARDS
from players.models import Player
from tests.classes.scripted import ScriptedClass, begun, challenge, played_out, real_name
from tests.classes.test_progress import beat, complete
from tests.members import browser_of, moderator

pytestmark = pytest.mark.django_db


def school(size, classes):
    """In its first class, each pupil is here and has learnt, played and challenged."""
    ours = ScriptedClass(size)
    for number in range(1, classes):
        ScriptedClass(size, ours.teacher, f"{number}/B")
    for player in ours.players[: size // 4]:
        complete(player, 0)
        beat(player, "easy")
        challenge(player, ours.players[-1])
    played_out(begun(*ours.players[:2]))
    ours.pupils.update(signed_in_at=timezone.now())
    Player.objects.filter(pupil__classroom=ours.id).update(online=True)
    ours.pair()
    ours.start_tournament()
    return ours


def counts(ours):
    def count(request, *arguments):
        with CaptureQueriesContext(connection) as queries:
            assert getattr(request(*arguments), "status_code", 200) == 200
        return len(queries)

    tabs = ["", "projector/", "pupils/", "cards/", "progress/", "progress.xlsx", "settings/"]
    pages = {tab: (ours.browser, ours.url + tab) for tab in tabs}
    pages |= {
        "classes": (ours.browser, "/classes/"),
        "leaving": (ours.browser, "/account/delete/"),
        "pupil": (ours.browser, f"{ours.url}pupils/{ours.players[0].pk}/"),
        "own": (ours.tablet(-1), "/classes/"),
        "names": (Client(), ours.open_door()),
        "admin": (browser_of(moderator()), "/admin/classes/classroom/"),
        "in admin": (browser_of(moderator()), f"/admin/classes/classroom/{ours.id}/change/"),
    }
    # The first page fills the caches that all share.
    pages["in admin"][0].get(pages["in admin"][1])
    found = {name: count(browser.get, path) for name, (browser, path) in pages.items()}
    listed = {"text": "\n".join(map(real_name, range(len(ours.players) + 1)))}
    found["preview"] = count(ours.browser.post, f"/classes/list/?class={ours.id}", listed)
    return found | {feed.name: count(feed.load, [str(ours.id)]) for feed in (CLASS, CLASS_BOARDS)}


def test_class_of_4_class_of_40_and_school_of_1200_take_the_same_queries():
    assert counts(school(4, 1)) == counts(school(40, 1)) == counts(school(40, 30))
