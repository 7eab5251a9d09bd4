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
    per_move: bool = False
    """A player's time is full again after each of their moves."""
    extra_ms: tuple[int, int] = (0, 0)
    """What each seat has beyond `initial_ms`."""

    @classmethod
    def of(cls, minutes: int, increment_s: int) -> "TimeControl":
        return cls(minutes * 60_000, increment_s * 1000)

    def __str__(self) -> str:
        if self.per_move:
            return f"{self.initial_ms // 1000}s"
        return f"{self.initial_ms // 60_000}+{self.increment_ms // 1000}"

    def full_ms(self, seat: Seat) -> int:
        return self.initial_ms + self.extra_ms[seat]

    def doubled_for(self, seat: Seat) -> "TimeControl":
        return replace(self, extra_ms=(0, self.initial_ms) if seat else (self.initial_ms, 0))


TIME_CONTROLS = {
    str(control): control
    for control in (
        *(TimeControl.of(*each) for each in ((3, 2), (5, 3), (10, 5), (5, 0), (1, 2))),
        TimeControl(30_000, 0, per_move=True),
    )
}
# With more, a quiet site would pair nobody.
LOBBY_TIME_CONTROLS = ("3+2", "5+3", "10+5")
DEFAULT_TIME_CONTROL = "5+3"
NO_CLOCK = "none"
# Whoever sends an invitation or a challenge has seat 0.
EXTRA_TIME: dict[str, Seat | None] = {"": None, "me": 0, "them": 1}


def chosen_control(clock: str, extra_time: str = "") -> TimeControl | None:
    control, seat = TIME_CONTROLS.get(clock), EXTRA_TIME[extra_time]
    return control if control is None or seat is None else control.doubled_for(seat)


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
        return cls(control, (control.full_ms(0), control.full_ms(1)))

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
        paused = self.pause(seat, now)
        if self.control.per_move:
            return paused.give_time(seat, self.control.full_ms(seat) - paused.remaining_ms[seat])
        return paused.give_time(seat, self.control.increment_ms)

    def after_take_back(self, seat: Seat, now: datetime) -> "Clock":
        """Time that was spent stays spent, unless each move has its own."""
        return Clock.start(self.control) if self.control.per_move else self.pause(seat, now)

    def flag_at(self, seat: Seat) -> datetime:
        assert self.starts_at is not None
        return self.starts_at + timedelta(milliseconds=self.remaining_ms[seat])
