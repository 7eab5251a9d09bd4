"""Figures beside their targets."""

from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass
class Report:
    missed: list[str] = field(default_factory=list)

    def note(self, name: str, text: str) -> None:
        print(f"  {name:<56} {text}", flush=True)

    def at_most(self, name: str, value: float, most: float, unit: str, detail: str = "") -> None:
        if value > most:
            self.missed.append(name)
        verdict = "MISSED" if value > most else "met"
        self.note(name, f"{value:>7.4g}{unit:<4} {verdict:<6} (at most {most:g})  {detail}")

    def ratio(self, name: str, ours_ms: float, base_ms: float, most: float) -> None:
        detail = f"{ours_ms:.2f} ms against {base_ms:.2f}"
        self.at_most(name, round(ours_ms / base_ms, 2), most, "x", detail)

    def ratios(
        self,
        name: str,
        pick: Callable[[list[float]], float],
        runs_ms: list[tuple[float, float]],
        most: float,
    ) -> None:
        """Each run has our figure and its base."""
        detail = ", ".join(
            f"{ours_ms:.2f} ms against {base_ms:.2f}" for ours_ms, base_ms in runs_ms
        )
        self.at_most(name, round(pick([a / b for a, b in runs_ms]), 2), most, "x", detail)
