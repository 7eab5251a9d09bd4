from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Any

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from live.prepared import prepared
from players.models import Player
from players.rows import players_with_ids


# Sessions are signed with the class's name, so it must stay Django's.
class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        # PostgreSQL raises on some characters instead of finding nothing.
        super().__init__(session_key if session_key and session_key.isalnum() else None)

    def load(self) -> dict[str, Any]:
        if self.session_key and (found := _stored([self.session_key], timezone.now())):
            return self.decode(found[0][1])
        return super().load()


@prepared
def _stored(session_keys: Collection[str], now: datetime) -> Iterable[tuple[str, str]]:
    sessions = Session.objects.filter(session_key__in=session_keys, expire_date__gt=now)
    return sessions.values_list("session_key", "session_data")


def signed_in(session_keys: Collection[str]) -> dict[str, Player]:
    """The usual case of Channels' check, in two prepared queries. It leaves the rest to Channels.

    A backend of our own could run the query, but every stored session names Django's.
    """
    decode = SessionStore().decode
    sessions = {
        key: session
        for key, data in _stored(session_keys, timezone.now())
        if (session := decode(data)).get(BACKEND_SESSION_KEY) in settings.AUTHENTICATION_BACKENDS
        and SESSION_KEY in session
    }
    named = players_with_ids([int(session[SESSION_KEY]) for session in sessions.values()])
    active = {player.pk: player for player in named if player.is_active}
    return {
        key: player
        for key, session in sessions.items()
        if (player := active.get(int(session[SESSION_KEY])))
        and constant_time_compare(session.get(HASH_SESSION_KEY, ""), player.get_session_auth_hash())
    }
