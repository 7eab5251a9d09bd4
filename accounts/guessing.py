"""The limits on signing in. They fit 300 children on one address who each slip three times."""

from live.limits import Limit, forgive, refund, spend, spend_all
from live.refusals import Refusal

WINDOW_S, LONG_WINDOW_S = 5 * 60, 15 * 60
SIGN_INS_AN_ADDRESS = 3000
GUESSES, GUESSES_FROM_ANYWHERE = 10, 100
GUESSES_AN_ADDRESS = 1300


def count_sign_in(address: str) -> None:
    """Right or wrong, each costs the server a slow hash."""
    key = f"sign-ins:{address}"
    spend(key, limit=SIGN_INS_AN_ADDRESS, window_s=WINDOW_S, code=Refusal.MANY_SIGN_INS_HERE)


class Guess:
    """A password for one account. It is wrong until proved right, as many may come at once."""

    def __init__(self, *, account: str, address: str) -> None:
        self._from_here = Limit(
            f"guesses:{account}:{address}", GUESSES, WINDOW_S, Refusal.TOO_MANY_GUESSES
        )
        self._from_anywhere = Limit(
            f"guesses:{account}", GUESSES_FROM_ANYWHERE, WINDOW_S, Refusal.NAME_GUESSED
        )
        self._at_any_name = Limit(
            f"guesses-from:{address}", GUESSES_AN_ADDRESS, LONG_WINDOW_S, Refusal.MANY_GUESSES_HERE
        )

    def count(self) -> None:
        spend_all(self._from_here, self._from_anywhere, self._at_any_name)

    def was_right(self) -> None:
        """Then the tries before it were slips, which is what tells a school from a guesser."""
        tries = forgive(self._from_here.key)
        refund(self._from_anywhere.key, tries)
        refund(self._at_any_name.key, tries)
