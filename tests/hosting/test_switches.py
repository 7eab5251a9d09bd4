import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.tokens import create_token
from games import actions
from games.feeds import listing
from games.models import Game, Search
from leisure import people
from mesh.actions import inbox
from mesh.models import Account, Gateway, Incoming
from players.actions import create_guest
from series.actions import ask_rematch
from series.feeds import page_data
from terminal.words import refusal_text
from tests.hosting.choices import choose
from tests.members import PASSWORD, browser_of, member, sign_up_fields
from tests.mesh.letters import Pair
from tests.scripted import T0, WON_GAMES, ScriptedGame, refused

pytestmark = pytest.mark.django_db

OTHER_GAMES = ["ttt.1", "four_in_a_row.1", "chess.1"]
ALL_OFF = dict.fromkeys(
    ["sign_up", "strangers", "public_lists", "ttt", "four_in_a_row", "chess"], False
)


def search(player):
    actions.begin_search(player_id=player.pk, time_control="3+2", holder="tab", now=T0)


def test_without_sign_up_members_sign_in_and_guests_play(client):
    member("Ayla")
    choose(sign_up=False)
    with refused("sign_up_off"):
        member()
    assert client.post("/sign-up/", sign_up_fields("Deniz"))["Mangala-Refusal"] == "sign_up_off"
    assert client.post("/play/bot/").url.startswith("/game/")
    assert client.post("/sign-in/", {"username": "Ayla", "password": PASSWORD}).url == "/"


def test_without_strangers_a_search_is_refused_and_one_under_way_ends(client):
    waiting = create_guest()
    search(waiting)
    choose(strangers=False)
    with refused("strangers_off"):
        search(create_guest())
    assert client.post("/play/opponent/")["Mangala-Refusal"] == "strangers_off"
    assert not actions.renew_search(player_id=waiting.pk, holder="tab", now=T0)
    assert (Search.objects.count(), Game.objects.count()) == (0, 0)


def test_without_strangers_people_meet_by_a_link_and_can_then_find_each_other():
    pair = ayla, deniz = member("Ayla"), member("Deniz")
    earlier = ScriptedGame.challenge(players=pair)
    choose(strangers=False)
    assert people.members_named("den", ayla.pk) == []
    with refused("strangers_off"):
        ScriptedGame.challenge(players=pair)
    with refused("strangers_off"):
        earlier.accept()
    earlier.act(actions.answer_challenge, 1, accept=False)

    link = actions.invite_friend(host=ayla, time_control=None, now=T0)
    actions.accept_invitation(game_id=link.pk, player_id=deniz.pk, now=T0)
    assert people.members_named("den", ayla.pk) == [deniz]
    assert ScriptedGame.challenge(players=pair).accept().game.status == "active"


@pytest.mark.parametrize("rules", OTHER_GAMES)
def test_a_game_that_is_off_begins_in_no_way(rules):
    host, waiting = create_guest(), ScriptedGame.challenge(rules)
    link = actions.invite_friend(host=host, time_control=None, rules_key=rules, now=T0)
    live = ScriptedGame.start(rules=rules).play(WON_GAMES[rules])
    at_leisure = ScriptedGame.challenge(rules).accept()
    at_leisure.act(actions.resign, 0)
    choose(**{rules.removesuffix(".1"): False})
    for attempt in (
        lambda: ScriptedGame.challenge(rules),
        waiting.accept,
        lambda: actions.invite_friend(host=host, time_control=None, rules_key=rules, now=T0),
        lambda: actions.accept_invitation(game_id=link.pk, player_id=create_guest().pk, now=T0),
        lambda: live.act(ask_rematch, 0),
        lambda: at_leisure.act(ask_rematch, 0),
    ):
        with refused("game_off"):
            attempt()
    for other in {*WON_GAMES} - {rules}:
        assert ScriptedGame.challenge(other).accept().game.status == "active"


def test_the_result_card_is_told_that_its_game_is_off():
    over = ScriptedGame.start(rules="ttt.1").play(WON_GAMES["ttt.1"])
    assert page_data(over.game, over.player_ids[0])["game_off"] is False
    choose(ttt=False)
    assert page_data(over.game, over.player_ids[0])["game_off"] is True


@pytest.mark.parametrize("rules", WON_GAMES)
def test_a_game_under_way_is_played_out_with_everything_off(client, rules):
    scripted = ScriptedGame.start(rules=rules).play(WON_GAMES[rules][:2])
    choose(**ALL_OFF)
    assert client.get(f"/game/{scripted.id}/").status_code == 200
    assert scripted.play(WON_GAMES[rules][2:]).result == ("played_out", 0)


@pytest.mark.parametrize(("off", "code"), [("chess", "game_off"), ("strangers", "strangers_off")])
def test_programs_and_the_terminal_are_told_why(off, code):
    bearer = f"Bearer {create_token(member=member(), name='terminal', now=T0)}"
    choose(**{off: False})
    answer = Client(headers={"Authorization": bearer}).post(
        f"/api/v1/games/new/?with={member().pk}", {"rules": "chess.1", "clock": "none"}
    )
    assert answer.json() == {"type": "refused", "code": code}
    assert "this site" in refusal_text(code).lower()


@pytest.mark.parametrize("switch", ["ttt", "strangers"])
def test_the_mesh_opens_no_game_but_one_that_the_peer_has_accepted_begins(switch):
    ours = Pair("four_in_a_row.1" if switch == "strangers" else "ttt.1").challenge()
    ours.deliver()
    choose(**{switch: False})
    theirs = Pair().say("challenge")
    assert (theirs.session, theirs.told()) == (None, [])
    with refused("game_off" if switch == "ttt" else "strangers_off"):
        Pair().challenge()
    first = {"t": ours.member.address}
    ours.say("accept", first | {"b": "_" * 9} if switch == "ttt" else first)
    assert ours.game.status == "active"


def test_without_strangers_only_an_opponents_profile_offers_games():
    played, stranger = ScriptedGame.start().game, member()
    choose(strangers=False)
    client = browser_of(played.player0)
    offered = [
        reverse("games_with", args=[each.pk]) in client.get(each.get_absolute_url()).text
        for each in (played.player1, stranger)
    ]
    assert offered == [True, False]


def test_without_strangers_no_name_is_newly_announced_on_the_mesh():
    Gateway.objects.create(stamped_at=timezone.now(), has_node=False)
    client = browser_of(member())
    assert "Turn the mesh on" in client.get(reverse("mesh")).text
    choose(strangers=False)
    assert "Turn the mesh on" not in client.get(reverse("mesh")).text
    answer = client.post(reverse("mesh_settings"), {"turn": "on"})
    assert (answer["Mangala-Refusal"], Account.objects.count()) == ("strangers_off", 0)


def test_without_strangers_their_unverified_messages_leave_no_note():
    choose(strangers=False)
    pair = Pair()
    pair.arrive(pair.envelope("challenge"))
    inbox.hold(message=Incoming.objects.get())
    assert not Incoming.objects.exists()


def test_without_public_lists_only_a_link_or_ones_own_history_shows_a_game(client):
    ScriptedGame.start()
    over = ScriptedGame.start().play(WON_GAMES["mangala.1"])
    player, opponent = over.game.players
    assert over.id in client.get(player.get_absolute_url()).text
    choose(public_lists=False)
    assert (listing()["live"], listing()["finished"]) == ([], [])
    assert client.get("/watch/")["Mangala-Refusal"] == "lists_off"
    for path in ("/", player.get_absolute_url()):
        page = client.get(path).text
        assert (over.id in page, str(opponent) in page) == (False, False), path
    assert over.id in browser_of(player).get("/history/").text


@pytest.mark.parametrize(
    ("switch", "offer", "paths"),
    [
        ("sign_up", "/sign-up/", ["/sign-in/", "/account/", "/history/"]),
        ("strangers", "/play/opponent/", ["/"]),
        ("public_lists", 'href="/watch/"', ["/", "/rules/"]),
        ("chess", "chess.1", ["/games/", "/games/new/?with=link"]),
    ],
)
def test_pages_stop_offering_what_is_off(switch, offer, paths):
    client = browser_of(create_guest())
    assert [path for path in paths if offer in client.get(path).text] == paths
    choose(**{switch: False})
    assert [path for path in paths if offer in client.get(path).text] == []


def test_an_invitation_to_a_game_that_is_off_says_so_and_offers_no_seat():
    host = create_guest()
    link = actions.invite_friend(host=host, time_control=None, rules_key="chess.1", now=T0)
    choose(chess=False)
    mine, theirs = (each.get(link.get_absolute_url()).text for each in (browser_of(host), Client()))
    assert ["This game is turned off" in page for page in (mine, theirs)] == [True, True]
    assert ('id="cancel"' in mine, 'id="link"' in mine, "Join the game" in theirs) == (
        True,
        False,
        False,
    )


def test_without_strangers_the_mesh_is_offered_only_for_people_already_played():
    pair = Pair().begin()
    Gateway.objects.create(stamped_at=timezone.now(), has_node=False)
    choose(strangers=False)
    client = browser_of(pair.game.player_at(0 if pair.game.player1.is_mesh else 1))
    assert ["mesh-link" in each.get("/games/").text for each in (client, Client())] == [True, False]
    assert client.post("/games/mesh/", {"address": pair.contact.address}).status_code == 302
    assert client.post("/games/mesh/", {"address": "e" * 32}).status_code == 400
