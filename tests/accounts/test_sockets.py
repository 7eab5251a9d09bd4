import pytest

from tests.clients import friend_game
from tests.members import sign_up_fields


def test_signing_out_closes_the_sockets_of_that_session(arrive):
    visitor = arrive()
    visitor.post("/sign-up/", **sign_up_fields("Socket owner"))
    socket = visitor.connect()
    assert socket.latest("me")["player"]["name"] == "Socket owner"
    cookies = visitor.cookie_header
    visitor.post("/sign-out/")
    assert socket.close_code() == 4401
    assert visitor.connect(cookies=cookies).latest("me")["player"] is None


def banned_from_a_shell(site, visit, second):
    _, seats = friend_game(visit(site), visit(second))
    player_id = seats[1].latest("me")["player"]["id"]
    site.shell(
        "from django.utils import timezone; from players.actions import ban\n"
        f"ban(player_id={player_id}, reason=BanReason.objects.first(), "
        "until=None, now=timezone.now())"
    )
    ban = seats[1].latest("me", lambda me: me["ban"])["ban"]
    assert (ban["until"], ban["reason"]["tr"]) == (None, "Hile programı kullanmak")
    assert seats[1].ask("search", time_control="5+3") == "banned"
    return seats[0].latest("game", lambda state: state["outcome"])["outcome"]


def test_ban_that_was_never_announced_reaches_the_socket_and_ends_the_game(site, visit):
    assert banned_from_a_shell(site, visit, site)["ending"] == "left"


@pytest.mark.services
def test_ban_reaches_every_process(new_site, visit):
    site = new_site()
    assert banned_from_a_shell(site, visit, site.add_server())["winner"] == 0
