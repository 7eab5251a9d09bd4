"""Clock arithmetic. The caller supplies the time."""

from dataclasses import dataclass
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


def next_turn_at(last_turn_at: datetime, now: datetime, *, after_bot: bool) -> datetime:
    """When the turn begins that follows a move made `now`."""
    if after_bot:
        # The move before is still being shown, so the allowances queue up.
        return max(now, last_turn_at) + BOT_ANIMATION_ALLOWANCE
    return now + ANIMATION_ALLOWANCE


@dataclass(frozen=True)
class Clock:
    """Both players' time. It does not change sides by itself: a player may move twice."""

    control: TimeControl
    remaining_ms: tuple[int, int]
    starts_at: datetime | None = None
    """When the time of the player to move begins to fall. None while it is paused."""

    @classmethod
    def start(cls, control: TimeControl) -> "Clock":
        """With all of its time, and paused."""
        return cls(control, (control.initial_ms, control.initial_ms))

    def resume(self, at: datetime) -> "Clock":
        return Clock(self.control, self.remaining_ms, at)

    def pause(self, seat: Seat, now: datetime) -> "Clock":
        """Charges the player to move for the time that it ran."""
        spent_ms = max(0, milliseconds(now - (self.starts_at or now)))
        return Clock(self.control, self.give_time(seat, -spent_ms).remaining_ms)

    def stop(self, seat: Seat, now: datetime) -> tuple[int, int]:
        """The time that each is left with."""
        return self.pause(seat, now).remaining_ms

    def give_time(self, seat: Seat, extra_ms: int) -> "Clock":
        south, north = self.remaining_ms
        left_ms = max(0, self.remaining_ms[seat] + extra_ms)
        remaining_ms = (left_ms, north) if seat == 0 else (south, left_ms)
        return Clock(self.control, remaining_ms, self.starts_at)

    def after_move(self, seat: Seat, now: datetime) -> "Clock":
        return self.pause(seat, now).give_time(seat, self.control.increment_ms)

    def flag_at(self, seat: Seat) -> datetime:
        assert self.starts_at is not None
        return self.starts_at + timedelta(milliseconds=self.remaining_ms[seat])
