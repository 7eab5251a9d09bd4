"""Short codes that children copy from a wall, and the limits on guessing them."""

import re
import secrets
import unicodedata

from django.utils.crypto import salted_hmac

from live.limits import Limit, refund, spend_all
from live.refusals import Refusal

# No two of these look alike, and every letter that is left out reads as one of them.
ALPHABET = "0123456789ACDEFHJKMNPRTUXY"
_LOOK_ALIKES = str.maketrans("OQILZSGBVW", "00112568UU")
# A room of 300 can slip twice each. One browser can't use that up for the others.
GUESSES_A_BROWSER, BROWSER_WINDOW_S = 15, 2 * 60
GUESSES_AN_ADDRESS, ADDRESS_WINDOW_S = 600, 10 * 60


def new_code(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def derived_code(subject: str, length: int) -> str:
    """The same for as long as the site keeps its secret key, and stored nowhere."""
    number = int(salted_hmac("code", subject, algorithm="sha256").hexdigest(), 16)
    return "".join(ALPHABET[number // len(ALPHABET) ** at % len(ALPHABET)] for at in range(length))


def read_code(typed: str) -> str:
    """Whatever its case, accents, spaces and dashes. Of a link, its last part."""
    last_part = typed.split("?")[0].strip().rstrip("/").rpartition("/")[2]
    capitals = unicodedata.normalize("NFKD", last_part.upper())
    return re.sub("[^0-9A-Z]", "", capitals).translate(_LOOK_ALIKES)


class CodeGuess:
    """It is wrong until proved right, as many may come at once."""

    def __init__(self, *, address: str, browser: str) -> None:
        self._address = Limit(
            f"codes:{address}", GUESSES_AN_ADDRESS, ADDRESS_WINDOW_S, Refusal.MANY_CODES_HERE
        )
        own = Limit(
            f"codes-in:{browser}", GUESSES_A_BROWSER, BROWSER_WINDOW_S, Refusal.TOO_MANY_CODES
        )
        self._browser = [own] if browser else []

    def count(self) -> None:
        spend_all(*self._browser, self._address)

    def was_right(self) -> None:
        """Only this try is given back: a guesser may know one right code."""
        for limit in (*self._browser, self._address):
            refund(limit.key)
