import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.members import PASSWORD, sign_up_fields
from tests.terminal.people import Member


def open_with(member, authorization=None, **options):
    headers = {"Authorization": authorization or f"Bearer {member.token}"} | options.pop("more", {})
    return connect(member.api.socket_address, additional_headers=headers, proxy=None, **options)


def first(socket, kind):
    while (message := json.loads(socket.recv(timeout=30)))["type"] != kind:
        if message["type"] == "ping":
            socket.send('{"type": "pong"}')
    return message


ENDINGS = {
    "revoked": Member.revoke_newest_token,
    "new password": lambda member: member.visitor.post(
        "/account/password/", current=PASSWORD, **sign_up_fields("", "another-one-48")
    ),
    "deleted": lambda member: member.visitor.post("/account/delete/", current=PASSWORD),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_token_that_ends_closes_its_socket_for_good(ending, site, visit):
    member = Member(visit(site))
    with open_with(member) as socket:
        assert first(socket, "me")["player"]["name"] == member.name
        ENDINGS[ending](member)
        with pytest.raises(ConnectionClosed):
            first(socket, "nothing")
        assert socket.close_code == 4401
    with pytest.raises(InvalidStatus, match="403"), open_with(member):
        pass


def test_token_gives_a_cookie_no_way_past_the_origin_check(site, visit):
    member, other = Member(visit(site)), Member(visit(site))
    cookie = {"Cookie": other.visitor.cookie_header}
    with open_with(member, more=cookie, origin="http://elsewhere.test") as socket:
        assert first(socket, "me")["player"]["id"] == member.id
    for header in ("Bearer wrong", "Basic abc"):
        with pytest.raises(InvalidStatus, match="403"), open_with(member, header, more=cookie):
            pass
    with open_with(member, "Basic abc", more=cookie, origin=site.url) as socket:
        assert first(socket, "me")["player"]["id"] == other.id


def test_limit_on_messages_holds_for_a_token(site, visit):
    # With a full queue, the client would wait ten seconds to close.
    with open_with(Member(visit(site)), max_queue=None) as socket:
        for ref in range(110):
            socket.send(json.dumps({"type": "pong", "ref": ref}))
        assert first(socket, "refused")["code"] == "too_fast"
