from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from live.prepared import prepared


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
