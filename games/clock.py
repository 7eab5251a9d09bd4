"""Clock arithmetic. The caller supplies the time."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from games.rules.protocol import Seat

# A player's time starts only once they have had the chance to see the last move.
ANIMATION_ALLOWANCE = timedelta(milliseconds=1500)
# A bot answers at once, so the page also pauses before each of its sowings, longer with hints on.
BOT_ANIMATION_ALLOWANCE = timedelta(seconds=3)


def milliseconds(span: timedelta) -> int:
    return span // timedelta(milliseconds=1)


@dataclass(frozen=True)
class TimeControl:
    initial_ms: int
    increment_ms: int

    @classmethod
    def of(cls, minutes: int, increment_s: int) -> "TimeControl":
        return cls(minutes * 60_000, increment_s * 1000)

    def __str__(self) -> str:
        return f"{self.initial_ms // 60_000}+{self.increment_ms // 1000}"


TIME_CONTROLS = {
    str(control): control
    for control in (TimeControl.of(3, 2), TimeControl.of(5, 3), TimeControl.of(10, 5))
}
DEFAULT_TIME_CONTROL = "5+3"
NO_CLOCK = "none"


@dataclass(frozen=True)
class Clock:
    """Both players' time. It does not change sides by itself: a player may move twice."""

    control: TimeControl
    remaining_ms: tuple[int, int]
    starts_at: datetime
    """When the time of the player to move begins to fall."""

    def flag_at(self, seat: Seat) -> datetime:
        return self.starts_at + timedelta(milliseconds=self.remaining_ms[seat])

    def charged(self, seat: Seat, now: datetime) -> "Clock":
        spent_ms = max(0, milliseconds(now - self.starts_at))
        return self._with(seat, max(0, self.remaining_ms[seat] - spent_ms))

    def after_move(self, seat: Seat, now: datetime) -> "Clock":
        left_ms = self.charged(seat, now).remaining_ms[seat]
        return self._with(seat, left_ms + self.control.increment_ms)

    def _with(self, seat: Seat, remaining_ms: int) -> "Clock":
        south, north = self.remaining_ms
        pair = (remaining_ms, north) if seat == 0 else (south, remaining_ms)
        return replace(self, remaining_ms=pair)
