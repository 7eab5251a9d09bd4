"""Who sees which rating, and where."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from classes.actions import roll
from players import actions as players
from ratings import reading
from ratings.models import Rating, SolverMatch, in_ms
from tests.bots.test_ladder import api_of
from tests.classes.scripted import ScriptedClass, played_out, refusal
from tests.hosting.choices import choose
from tests.members import ban, browser_of, member, moderator
from tests.ratings.scripted import annul, rated, rating_of
from tests.scripted import T0, WON_GAMES
from tests.tournaments.scripted import ScriptedEvent

pytestmark = pytest.mark.django_db


def seats(scripted, viewer=None):
    return reading.of_game(scripted.game, viewer and viewer.pk, T0)["seats"]


def test_a_game_shows_ratings_then_their_change_until_it_is_annulled():
    scripted, new = rated(member(), member(), moves=2, winner=None), {"rating": 1500}
    new |= {"provisional": True, "change": None}
    assert seats(scripted) == [new, new]
    scripted.play(WON_GAMES["mangala.1"][2:])
    new |= {"still_provisional": True}
    assert seats(scripted) == [new | {"change": 241}, new | {"change": -241}]
    annul(scripted)
    assert seats(scripted) == [new, new]


def test_a_profile_the_api_and_the_download_have_a_members_ratings():
    rated(winner := member(), loser := member())
    page = Client().get(winner.get_absolute_url(), headers={"accept-language": "tr"}).text
    assert "<strong>1741?</strong>" in page
    assert 'polyline points="0.0,120.0 600.0,4.' in page
    theirs = {"mangala.1": {"rating": 1741, "provisional": True, "games": 1}}
    assert api_of(winner).get("/api/v1/me/").json()["ratings"] == theirs
    assert api_of(loser).get(f"/api/v1/player/{winner.pk}/").json()["ratings"] == theirs
    (entry,) = browser_of(loser).get("/account/data/").json()["ratings"]["entries"]
    assert (entry["change"], round(entry["rating"])) == (-241, 1259)


def test_without_public_lists_only_its_owner_sees_a_rating():
    rated(winner := member("Ayla"), member("Deniz"))
    choose(public_lists=False)
    assert "1741" not in Client().get(winner.get_absolute_url()).text
    assert "1741?" in browser_of(winner).get("/history/").text
    assert refusal(Client().get("/leaderboard/")) == "lists_off"


def settled(rating, deviation=60, days_ago=0, rules_key="mangala.1"):
    played_ms, player = in_ms(timezone.now() - timedelta(days=days_ago)), member()
    facts = {"rating": rating, "deviation": deviation, "volatility": 0.06, "played_ms": played_ms}
    Rating.objects.create(player=player, rules_key=rules_key, in_school=False, games=40, **facts)
    return player


def leaders(query=""):
    return [each.player for each in Client().get(f"/leaderboard/{query}").context["rows"]]


def test_the_leaderboard_has_settled_active_unbanned_members_of_one_game():
    second, first, at_chess = settled(1600), settled(1700, 74), settled(1900, rules_key="chess.1")
    settled(2000, deviation=76), settled(2000, days_ago=31), settled(2000, 74, days_ago=20)
    ban(settled(2000).pk)
    players.delete_account(player_id=settled(2000).pk, now=T0)
    assert (leaders(), leaders("?rules=chess.1")) == ([first, second], [at_chess])
    assert refusal(Client().get("/leaderboard/?rules=go")) == "bad_filter"


def test_hiding_ratings_hides_them_from_that_player_alone():
    scripted = rated(shy := member(), other := member())
    browser, _ = browser_of(shy), settled(1777)
    pages = ("/history/", other.get_absolute_url(), "/leaderboard/")

    def numbers():
        text = "".join(browser.get(each).text for each in pages)
        return [f"<strong>{each}" in text for each in (1741, 1259, 1777)]

    browser.post("/account/ratings/")
    assert (numbers(), seats(scripted, shy)) == ([False] * 3, [None, None])
    assert all(seats(scripted, other))
    browser.post("/account/ratings/", {"show": "1"})
    assert numbers() == [True] * 3


def test_a_deleted_account_takes_its_ratings_along_and_leaves_its_opponents():
    rated(winner := member(), loser := member())
    players.delete_account(player_id=winner.pk, now=T0)
    assert (rating_of(winner), rating_of(loser)) == (None, 1259)
    assert [each.player for each in SolverMatch.objects.all()] == [loser]


def test_a_pupils_rating_is_seen_by_them_and_their_teacher_only():
    ours = ScriptedClass(2)
    winner, loser = ours.players
    scripted = rated(winner, loser)
    assert (rating_of(winner), rating_of(loser)) == (989, 611)
    assert [bool(each) for each in seats(scripted, winner)] == [True, False]
    assert seats(scripted, member()) == seats(scripted) == [None, None]
    assert all("989?" in ours.tablet(0).get(each).text for each in ("/classes/", "/history/"))
    assert "989?" in ours.browser.get(f"{ours.url}progress/").text
    for browser in (ours.tablet(1), Client(), browser_of(moderator())):
        for path in (winner.get_absolute_url(), "/leaderboard/", "/admin/ratings/rating/"):
            assert "989?" not in browser.get(path).text
    assert api_of(member()).get(f"/api/v1/player/{winner.pk}/").json()["ratings"] == {}
    assert not SolverMatch.objects.exists()


def test_pupils_are_rated_only_against_pupils_of_their_own_teachers():
    ours, elsewhere = (ScriptedClass(1).allow(strangers="1") for _ in range(2))
    pupil, next_door = ours.players[0], ScriptedClass(1, ours.teacher, "4/B").allow(strangers="1")
    opponents = (ours.teacher, elsewhere.players[0], next_door.players[0])
    assert [rated(pupil, each).game.terms.rated for each in opponents] == [False, False, True]


def test_a_lesson_is_rated_and_pairs_by_those_ratings():
    ours = ScriptedClass(4).arrive()
    ours.pair(rated=True)
    winners = {played_out(game).player_at(game.starter).pk for game in ours.games}
    ours.pair(by_strength=True)
    assert winners in [set(game.player_ids) for game in ours.games]
    assert [game.terms.rated for game in ours.games] == [False, False]


def test_a_pupil_who_becomes_a_member_starts_afresh():
    ours = ScriptedClass(2)
    rated(*ours.players)
    ours.call(roll.set_released, pupil_id=ours.players[0].pk, on=True)
    grown = member(guest=ours.players[0])
    assert reading.for_programs(grown, None, T0) == {}
    assert seats(rated(grown, member()))[0]["rating"] == 1500


def test_only_their_own_teacher_seeds_pupils_by_rating():
    ours = ScriptedClass(2).allow(strangers="1")
    rated(*reversed(ours.players))
    for organiser, first in ((member(), 0), (ours.teacher, 1)):
        settings = {"organiser": organiser, "seeded_by_rating": True, "clock": "none"}
        event = ScriptedEvent.on_screens(seated=ours.players, **settings).start()
        assert event.player(1) == ours.players[first]
