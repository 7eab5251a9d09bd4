"""How a game is played, apart from its rules. Whoever starts one hands it these, for good."""

from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from games.clock import TimeControl
from games.positions import with_mover
from games.rules.mangala import Position
from games.rules.position_text import write_position
from games.rules.protocol import Seat

FORMAT = 1
DAY_S = 24 * 60 * 60
# Whoever sent a link or a challenge is probably still in the app that they sent it with.
INVITATION_PATIENCE = 4
SETS = (1, 2, 3, 5)


@dataclass(frozen=True)
class Terms:
    """A new term needs a default, for older games; a migration too if queries filter by it."""

    clock: TimeControl | None = None
    # Its clock stands still: it thinks within the allowance, and the rest is the server's time.
    bot_seat: Seat | None = None
    # In the site's waits for a first move. After that the game is aborted; None waits on.
    first_move_patience: int | None = None
    absence_loses: bool = False
    # Then it expires: before it has begun, and while no clock runs.
    answer_within_s: int = DAY_S
    move_within_s: int = 7 * DAY_S
    offers_defer_expiry: bool = False
    # The seat that may offer a draw again after a refusal, before the next move.
    may_offer_again: Seat | None = None
    # Played over days by people who need not be here together. Its rematch is a challenge.
    at_leisure: bool = False
    # Whoever sent it must be online for it to be accepted.
    needs_sender: bool = False
    starts_alternate: bool = True
    # Otherwise it is open only to whoever has its link.
    listed: bool = False
    # Following its turns in the players' lists costs each move two more writes.
    lists_show_turn: bool = True
    # Hints are offered, and the solver's opinion is not kept from its players.
    help: bool = False
    # A bot always agrees to one.
    take_backs: bool = False
    time_gifts: bool = False
    # With more than one, this game is a set of a match.
    sets: int = 1
    set_number: int = 1
    # An organiser seated its players. No block parts them, and no rematch follows.
    arranged: bool = False
    # Its result moves its players' ratings. Asking for this is not enough: see `before_start`.
    rated: bool = False
    # It was to be rated and could not be. The next game of its series may.
    meant_rated: bool = False
    # It moves two pupils' ratings, which are kept apart from everyone else's.
    in_school: bool = False
    # The Mangala position that it begins from, as text, with its starter as south.
    set_up: str | None = None

    @property
    def exclusive(self) -> bool:
        """A player has one such game at a time."""
        return self.clock is not None

    @property
    def in_match(self) -> bool:
        return self.sets > 1

    @property
    def binding(self) -> bool:
        """Its players have agreed to it already: no switch stops it, and staying away loses it."""
        return self.set_number > 1 or self.arranged

    @property
    def next_set_starts_itself(self) -> bool:
        """Otherwise it waits until both players ask for it."""
        return self.clock is not None or self.at_leisure

    def starting_from(self, position: Position) -> Self:
        """It may favour a side, so nothing is at stake."""
        text = write_position(with_mover(position, 0))
        return replace(self, set_up=text, rated=False, listed=False, sets=1)

    def for_rematch(self) -> Self:
        """Both players are at the board, so neither needs longer to get there."""
        hurried = self.first_move_patience and self.bot_seat is None
        return self._again(first_move_patience=1 if hurried else None, set_number=1)

    def for_next_set(self) -> Self:
        """Against the bot too, or an abandoned match would be its player's one game for a week."""
        patience = 1 if self.clock and not self.arranged else None
        return self._again(first_move_patience=patience, set_number=self.set_number + 1)

    def _again(self, **changes: Any) -> Self:
        return replace(self, rated=self.rated or self.meant_rated, meant_rated=False, **changes)

    def stored(self) -> dict[str, Any]:
        """Without the clock's time and increment, which have columns of their own."""
        terms = asdict(self)
        if clock := terms.pop("clock"):
            terms |= {"per_move": clock["per_move"], "extra_ms": list(clock["extra_ms"])}
        return {"format": FORMAT} | terms

    @classmethod
    def from_stored(cls, stored: dict[str, Any], clock: TimeControl | None) -> Self:
        terms = dict(stored)
        del terms["format"]
        per_move, (south_ms, north_ms) = terms.pop("per_move", False), terms.pop("extra_ms", (0, 0))
        if clock:
            clock = TimeControl(
                clock.initial_ms, clock.increment_ms, per_move, (south_ms, north_ms)
            )
        return cls(clock, **terms)


def usual_terms(
    kind: str,
    clock: TimeControl | None,
    *,
    bot_seat: Seat | None = None,
    invited: bool = False,
    sets: int = 1,
    rated: bool = False,
) -> Terms:
    """The terms of the home page's games and of challenges. Play depends on these alone."""
    hurried = clock is not None and bot_seat is None
    return Terms(
        clock=clock,
        bot_seat=bot_seat,
        first_move_patience=(INVITATION_PATIENCE if invited else 1) if hurried else None,
        absence_loses=hurried,
        at_leisure=kind == "challenge" and clock is None,
        needs_sender=kind == "challenge" and clock is not None,
        listed=kind in ("lobby", "bot"),
        lists_show_turn=kind == "challenge" or clock is None,
        help=kind == "bot",
        take_backs=kind != "lobby" and not rated,
        time_gifts=hurried and kind != "lobby",
        sets=sets,
        rated=rated or kind == "lobby",
    )


def arranged_terms(clock: TimeControl | None, sets: int, *, rated: bool = False) -> Terms:
    """Its organiser decides about whoever stays away, and may adjourn it over a long holiday."""
    return Terms(
        clock=clock,
        move_within_s=366 * DAY_S,
        lists_show_turn=False,
        sets=sets,
        arranged=True,
        rated=rated,
    )
