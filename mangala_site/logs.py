"""Keeps the log readable during an outage, and safe to show to others."""

import logging
import re
from collections.abc import Iterable

from live.outages import is_outage, reason_for

REPEAT_AFTER_S = 10
_OUTAGE_LOGGERS = ("psycopg.pool", "live.limits")

# A friend game's address is its only lock. Four characters are enough to find it in the admin.
_GAME_ID = re.compile(r"(/games?/[a-z0-9]{4})[a-z0-9]{8}")
_URL_PASSWORD = re.compile(r"(://[^/:@\s]*:)[^/\s]+@")
# PostgreSQL quotes the row that it refused, which may hold a session key or a password's hash.
_ROW = re.compile(r"^(DETAIL|CONTEXT): .*$", re.MULTILINE)


class Discreet(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")
        # Blanking a short one wherever its letters occur would garble the log and give it away.
        self._secrets = sorted((each for each in secrets if len(each) >= 8), key=len, reverse=True)

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, "[secret]")
        text = _URL_PASSWORD.sub(r"\1[secret]@", text)
        return _ROW.sub(r"\1: [left out]", _GAME_ID.sub(r"\1…", text))


class BriefOutages(logging.Filter):
    """While a service is away everything fails alike. That gets a line now and then."""

    def __init__(self) -> None:
        super().__init__()
        self._logged_s: dict[tuple[str, int], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if error and is_outage(error):
            reason = reason_for(error)
            record.msg, record.args = "%s: %s", (record.getMessage().partition("\n")[0], reason)
            record.exc_info = record.exc_text = None
        elif not (record.name.startswith(_OUTAGE_LOGGERS) or _is_unavailable(record)):
            return True
        place = (record.pathname, record.lineno)
        if record.created - self._logged_s.get(place, 0) < REPEAT_AFTER_S:
            return False
        self._logged_s[place] = record.created
        return True


def _is_unavailable(record: logging.LogRecord) -> bool:
    """Django logs each such response, and every waiting tab asks for one a second."""
    return getattr(record, "status_code", None) == 503
