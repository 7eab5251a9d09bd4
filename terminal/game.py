"""A game as one of its players sees it."""

from dataclasses import dataclass

from terminal.wire import Message
from terminal.words import name_of


@dataclass(frozen=True)
class Game:
    state: Message
    seat: int

    @property
    def id(self) -> str:
        return str(self.state["id"])

    @property
    def ply(self) -> int:
        return len(self.state["moves"])

    @property
    def active(self) -> bool:
        return bool(self.state["status"] == "active")

    @property
    def has_begun(self) -> bool:
        return self.active or self.ply > 0

    @property
    def my_turn(self) -> bool:
        return bool(self.state["turn"] == self.seat)

    @property
    def opponent(self) -> Message | None:
        seated = self.state["seats"][1 - self.seat]
        return seated["player"] if seated else None

    @property
    def opponent_name(self) -> str:
        return name_of(self.opponent)

    @property
    def at_leisure(self) -> bool:
        # A site of the first release doesn't say.
        inferred = self.state["kind"] == "challenge" and self.state["clock"] is None
        return bool(self.state.get("at_leisure", inferred))

    @property
    def over_mesh(self) -> bool:
        return self.opponent is not None and self.opponent["kind"] == "mesh"

    @property
    def draw_offered_to_me(self) -> bool:
        offer = self.state["draw_offer"]
        return bool(self.active and offer and offer["open"] and offer["seat"] != self.seat)

    @property
    def in_match(self) -> bool:
        return bool(self.state.get("sets", 1) > 1)

    @property
    def take_back(self) -> Message | None:
        """None where no turn may be taken back."""
        return self.state.get("take_back")

    @property
    def take_backs(self) -> int:
        return sum(self.take_back["counts"]) if self.take_back else 0

    @property
    def take_back_asked_of_me(self) -> bool:
        asked = self.take_back
        return bool(asked and asked["open"] and asked["asked_by"] != self.seat)

    @property
    def time_control(self) -> str | None:
        clock = self.state["clock"]
        if clock and clock.get("per_move"):
            return f"{clock['initial_ms'] // 1000}s"
        return f"{clock['initial_ms'] // 60_000}+{clock['increment_ms'] // 1000}" if clock else None

    def remaining_ms(self, seat: int, now_ms: float) -> float | None:
        clock = self.state["clock"]
        if clock is None:
            return None
        running = clock["starts_at"] is not None and self.state["turn"] == seat
        spent_ms = max(0, now_ms - clock["starts_at"]) if running else 0
        return float(max(0, clock["remaining_ms"][seat] - spent_ms))
