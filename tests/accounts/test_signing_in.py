from datetime import timedelta
from functools import partial

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts.cleanup import forget_idle_guests
from games import actions as game_actions
from games.models import Game
from games.state import game_state
from history.pages import record_against
from moderation.actions import report_opponent
from players import actions
from players.actions import create_guest
from players.models import Block, Player
from tests.games.test_starting import start
from tests.members import PASSWORD, ban, browser_of, member, sign_up_fields
from tests.scripted import T0, ScriptedGame, race
from tests.series.rematches import answer, ask, finished, strip, successor

pytestmark = pytest.mark.django_db


def sign_in(client, name, password=PASSWORD, path="/sign-in/", **options):
    return client.post(path, {"username": name, "password": password}, **options)


def who(client):
    return client.get("/").context["me"]


def test_guest_who_signs_up_mid_game_keeps_the_seat_and_the_opponent_gets_the_name():
    scripted = ScriptedGame.start().play("11")
    client, before = browser_of(scripted.game.player0), scripted.game.version
    back = scripted.game.get_absolute_url()
    assert client.post(f"/sign-up/?next={back}", sign_up_fields("  İpek  Işık ")).url == back
    state = client.get(back).context["data"]
    assert (state["seat"], state["state"]["seats"][0]["player"]["name"]) == (0, "İpek Işık")
    assert state["state"]["version"] > before
    assert sign_in(Client(), "ipekışık").status_code == 302


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        (sign_up_fields("IPEK"), "is taken"),
        (sign_up_fields("Guest 1234"), "looks like a guest"),
        (sign_up_fields("x" * 5000), "at most 100"),
        (sign_up_fields("Ali", "short"), "too short"),
        (sign_up_fields("Ali", "password"), "too common"),
        (sign_up_fields("Ali", "x" * 129), "at most 128"),
        (sign_up_fields("Ali") | {"again": "other"}, "are different"),
        (sign_up_fields("A\0li"), "Null characters"),
        ({}, "required"),
    ],
)
def test_bad_sign_up_says_why_and_makes_nobody(client, fields, message):
    member("İpek")
    assert message in client.post("/sign-up/", fields).text
    assert Player.objects.count() == 1


@pytest.mark.parametrize(
    "target", ["https://example.test/", "//example.test", "/\\example.test", "/%0aa"]
)
def test_sign_in_leads_only_to_this_site(client, target):
    assert sign_in(client, member().name, path=f"/sign-in/?next={target}").url == "/"


def test_guests_and_bots_have_no_name_to_sign_in_with(client):
    for player in (create_guest(), actions.find_bot(level="easy")):
        assert "don&#x27;t match" in sign_in(client, player.username).text


def test_guest_who_signs_in_mid_series_brings_games_records_blocks_and_reports():
    first = finished(loser=1)
    guest, opponent = first.game.players
    ask(first, 1)
    pest, account = create_guest(), member()
    actions.block(player_id=pest.pk, other_id=guest.pk, now=T0)
    report = report_opponent(
        game_id=first.id, player_id=opponent.pk, category="other", details="", now=T0
    )
    client = browser_of(guest)
    assert sign_in(client, account.name).status_code == 302

    first = ScriptedGame(first.game)
    assert (who(client), first.player_ids) == (account, [account.pk, opponent.pk])
    answer(first, 0, True)
    second = successor(first)
    second.act(game_actions.resign, 1)
    assert strip(second)["score"] == [2, 0]
    records = [
        (account.pk, None),
        (account.pk, opponent.pk),
        (opponent.pk, account.pk),
        (guest.pk, None),
    ]
    assert [str(record_against(*pair)) for pair in records] == ["2–0–0", "2–0–0", "0–0–2", "0–0–0"]
    assert Block.objects.between(pest.pk, account.pk).exists()
    report.refresh_from_db()
    assert report.reported == account


def test_guest_who_signs_in_mid_game_plays_on():
    game_url = (client := Client()).post("/play/bot/").url
    account = member()
    sign_in(client, account.name)
    data = client.get(game_url).context["data"]
    assert (data["seat"], data["state"]["status"]) == (0, "active")
    assert data["state"]["seats"][0] == {"player": account.view(), "offline": False}


def test_sign_in_that_would_give_both_seats_or_two_clocks_waits_and_changes_nothing():
    guest, account = create_guest(), member()
    client = browser_of(guest)
    together = ScriptedGame(start(guest, account, None))
    assert "playing against this account" in sign_in(client, account.name).text
    together.act(game_actions.resign, 0)
    mine, _ = ScriptedGame(start(guest, create_guest())), start(account, create_guest())
    assert "so is this account" in sign_in(client, account.name).text
    assert (who(client), mine.game.player0) == (guest, guest)

    mine.act(game_actions.resign, 0)
    assert sign_in(client, account.name).status_code == 302
    assert (mine.game.player0, together.game.player_ids) == (account, [guest.pk, account.pk])
    assert str(record_against(account.pk, None)) == "1–0–1"


@pytest.mark.django_db(transaction=True)
def test_sign_in_against_a_starting_game_never_gives_two_clocks():
    for _ in range(10):
        guest, account = ScriptedGame.start().game.player0, member()
        merge = partial(actions.merge_guest, guest_id=guest.pk, member_id=account.pk, now=T0)
        codes = race(merge, partial(start, account, create_guest()))
        assert codes in ([None, "already_playing"], ["two_clocked_games", None])
        assert Game.objects.active().played_by(account.pk).count() == 1


@pytest.mark.django_db(transaction=True)
def test_two_sign_ups_for_one_name_give_one_member():
    assert set(race(partial(member, "Işık"), partial(member, "ışık"))) == {None, "name_taken"}


def test_ban_is_not_escaped_by_signing_up_or_in_and_is_explained():
    guest, account, briefly_banned = create_guest(), member(), member()
    ban(guest.pk)
    ban(briefly_banned.pk, timezone.now() + timedelta(hours=1))
    client = browser_of(guest)
    attempts = [
        client.post("/sign-up/", sign_up_fields("Fresh start")),
        sign_in(client, account.name),
        sign_in(client, briefly_banned.name, headers={"accept-language": "tr"}),
    ]
    assert [response["Mangala-Refusal"] for response in attempts] == ["banned"] * 3
    assert "Hile programı kullanmak" in attempts[2].text


@pytest.mark.parametrize("path", ["/sign-in/", "/admin/login/"])
def test_guessing_is_stopped_by_name_however_it_is_spelt(client, path):
    call_command("createsuperuser", "--noinput", "--username", "İpek", verbosity=0)
    for spelling in ("İpek", "ipek") * 5:
        assert "Too many" not in sign_in(client, spelling, "wrong", path).text
    assert "Too many wrong passwords" in sign_in(client, "IPEK", path=path).text
    assert sign_in(client, member().name).status_code == 302


@pytest.mark.parametrize("path", ["/sign-in/", "/admin/login/"])
@pytest.mark.parametrize(
    ("name", "typed"),
    [("İpek Şahin", "ipek sahin"), ("Ștefan", "stefan"), ("Łukasz Nguyễn", "LUKASZ NGUYEN")],
)
def test_name_signs_in_without_its_accents(client, path, name, typed):
    account = Player.objects.create_superuser(name, PASSWORD)
    member(f"{name} 2")
    sign_in(client, typed, path=path)
    assert who(client) == account


def test_name_without_accents_never_picks_between_two_members():
    first, _ = member("Gül Şen"), member("Gul Şen")
    assert "More than one name" in sign_in(Client(), "gul sen").text
    plain = member("Gul Sen")
    for typed, meant in (("gul sen", plain), ("gül sen", first)):
        sign_in(client := Client(), typed)
        assert who(client) == meant
    assert "don&#x27;t match" in sign_in(Client(), "g.l.*").text


def test_changing_the_password_needs_the_old_one_and_signs_other_devices_out():
    account = member()
    here, elsewhere = browser_of(account), browser_of(account)
    new = {"password": "yeni-şifre-12", "again": "yeni-şifre-12"}
    assert "is wrong" in here.post("/account/password/", new | {"current": "guess"}).text
    assert here.post("/account/password/", new | {"current": PASSWORD}).status_code == 302
    assert (who(here), who(elsewhere)) == (account, None)
    assert sign_in(Client(), account.name, new["password"]).status_code == 302


def test_deleting_an_account_leaves_opponents_their_games_without_the_name():
    account, opponent = member("Çağrı"), create_guest()
    scripted, client = ScriptedGame(start(account, opponent)), browser_of(account)
    assert "is wrong" in client.post("/account/delete/", {"current": "guess"}).text
    assert (
        "has been deleted"
        in client.post("/account/delete/", {"current": PASSWORD}, follow=True).text
    )
    assert (scripted.result, who(client)) == (("left", 1), None)
    assert game_state(scripted.game)["seats"][0]["player"] == {"id": account.pk, "kind": "deleted"}
    history = browser_of(opponent).get("/history/").text
    assert "Anonymous" in history
    assert "Çağrı" not in history
    assert client.get(account.get_absolute_url()).status_code == 404
    assert member("Çağrı").pk != account.pk


def test_only_guests_who_never_played_are_forgotten():
    idle, invited_nobody, still_inviting, banned, here = (create_guest() for _ in range(5))
    kept = [*finished().player_ids, member().pk, still_inviting.pk, banned.pk, here.pk]
    game_actions.invite_friend(host=still_inviting, time_control=None, now=T0)
    cancelled = game_actions.invite_friend(host=invited_nobody, time_control=None, now=T0)
    ScriptedGame(cancelled).act(game_actions.cancel_invitation, 0)
    ban(banned.pk)
    Player.objects.exclude(pk=here.pk).update(online=False)
    forget_idle_guests(now=timezone.now() + timedelta(days=1))
    assert Player.objects.filter(pk=idle.pk).exists()
    forget_idle_guests(now=timezone.now() + timedelta(days=3))
    assert set(Player.objects.values_list("pk", flat=True)) == set(kept)


def test_banned_member_can_sign_in_to_delete_but_the_name_is_held_until_the_ban_ends(client):
    troll = member("Troll")
    ban(troll.pk)
    sign_in(client, "troll")
    client.post("/account/delete/", {"current": PASSWORD})
    assert "is taken" in Client().post("/sign-up/", sign_up_fields("TROLL")).text
    assert client.post("/play/bot/")["Mangala-Refusal"] == "banned"
    assert client.post("/sign-up/", sign_up_fields("Another"))["Mangala-Refusal"] == "banned"
    actions.lift_ban(player_id=troll.pk)
    assert client.post("/sign-up/", sign_up_fields("TROLL")).status_code == 302


def test_last_settings_outlast_signing_up_or_in():
    for become_member in (
        lambda client: client.post("/sign-up/", sign_up_fields("Ali")),
        lambda client: sign_in(client, "Ali"),
    ):
        client = Client()
        client.post("/play/bot/", {"level": "hard", "clock": "none"})
        become_member(client)
        assert (who(client).name, client.get("/").context["choices"]["level"]) == ("Ali", "hard")


def test_account_replaced_at_the_admins_sign_in_loses_its_sockets():
    first, admin = member(), Player.objects.create_superuser("Root", PASSWORD)
    client = browser_of(first)
    sign_in(client, "root", path="/admin/login/")
    first.refresh_from_db()
    assert (who(client), first.socket_epoch) == (admin, 1)


@pytest.mark.parametrize(
    ("referer", "onward"),
    [("http://testserver/account/tokens/", "/account/tokens/"), ("http://other.test/a/", "/")],
)
def test_form_sent_after_the_session_ended_leads_back_to_its_page(client, referer, onward):
    response = client.post("/account/tokens/1/revoke/", headers={"Referer": referer})
    assert response["Location"] == f"/sign-in/?next={onward}"


def test_banned_member_signs_in_over_a_guest_and_the_ban_reaches_the_guests_games():
    guest, banned = create_guest(), member()
    earlier, running = (
        ScriptedGame(start(guest, create_guest(), None)),
        ScriptedGame(start(guest, create_guest())),
    )
    earlier.act(game_actions.resign, 1)
    ban(banned.pk)
    client = browser_of(guest)
    assert sign_in(client, banned.name).status_code == 302
    assert (who(client), earlier.game.player0, running.result) == (banned, banned, ("left", 1))
    assert client.post("/play/bot/")["Mangala-Refusal"] == "banned"


def test_last_administrator_who_could_sign_in_cannot_delete_their_account():
    root = Player.objects.create_superuser("Root", PASSWORD)
    Player.objects.create_superuser("No password")
    ban((second := Player.objects.create_superuser("Second", PASSWORD)).pk)
    client = browser_of(root)
    assert "only administrator" in client.get("/account/delete/").text
    assert "only administrator" in client.post("/account/delete/", {"current": PASSWORD}).text
    assert who(client) == root
    actions.lift_ban(player_id=second.pk)
    assert client.post("/account/delete/", {"current": PASSWORD}).status_code == 302


@pytest.mark.django_db(transaction=True)
def test_last_two_administrators_cannot_both_leave_at_once():
    both = [Player.objects.create_superuser(name, PASSWORD) for name in ("One", "Two")]
    leaving = [partial(actions.delete_account, player_id=each.pk, now=T0) for each in both]
    assert set(race(*leaving)) == {None, "last_administrator"}
