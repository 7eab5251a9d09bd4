"""A socket's short cut to its player must never let in whom Channels would not."""

import pytest
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY

from live.adapter.consumer import session_user
from mangala_site.sessions import signed_in
from tests.members import browser_of, member

pytestmark = pytest.mark.django_db


def test_short_cut_finds_the_player_of_each_session_whatever_the_others_hold():
    players = [member(), member("Another")]
    keys = [browser_of(player).session.session_key for player in players]
    broken = browser_of(players[0]).session
    del broken[SESSION_KEY]
    broken.save()
    assert signed_in([*keys, broken.session_key, "absent"]) == dict(zip(keys, players, strict=True))


@pytest.mark.parametrize(
    "change",
    [
        {HASH_SESSION_KEY: "that of an earlier password"},
        {HASH_SESSION_KEY: ""},
        {BACKEND_SESSION_KEY: "another.Backend"},
        {SESSION_KEY: "987654321"},
    ],
)
def test_short_cut_refuses_what_channels_refuses(change):
    session = browser_of(member()).session
    session.update(change)
    session.save()
    assert signed_in([session.session_key]) == {}
    assert session_user({"session": session}).is_anonymous
