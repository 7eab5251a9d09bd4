from django.contrib.sessions.backends import db


# Sessions are signed with the class's name, so it must stay Django's.
class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        # PostgreSQL raises on some characters instead of finding nothing.
        super().__init__(session_key if session_key and session_key.isalnum() else None)
