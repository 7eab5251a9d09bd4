from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from live.prepared import prepared
from players.models import Player


# Sessions are signed with the class's name, so it must stay Django's.
class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        # PostgreSQL raises on some characters instead of finding nothing.
        super().__init__(session_key if session_key and session_key.isalnum() else None)

    def load(self) -> dict[str, Any]:
        if self.session_key and (found := _stored(self.session_key, timezone.now())):
            return self.decode(found[0])
        return super().load()


@prepared
def _stored(session_key: str, now: datetime) -> Iterable[str]:
    sessions = Session.objects.filter(session_key=session_key, expire_date__gt=now)
    return sessions.values_list("session_data", flat=True)


def signed_in(session: SessionBase) -> Player | None:
    """The usual case, by a prepared query. None leaves the question to Django."""
    if session.get(BACKEND_SESSION_KEY) in settings.AUTHENTICATION_BACKENDS:
        for player in _with_id(int(session[SESSION_KEY])):
            proof = session.get(HASH_SESSION_KEY, "")
            if player.is_active and constant_time_compare(proof, player.get_session_auth_hash()):
                return player
    return None


@prepared
def _with_id(player_id: int) -> Iterable[Player]:
    return Player.objects.filter(pk=player_id)
