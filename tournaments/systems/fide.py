"""FIDE's Dutch pairing, Berger tables and tie-breaks, by gacrux. Nothing else imports it."""

from collections import defaultdict
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from typing import Any

from gacrux.berger import bergertables
from gacrux.gacruxexeptions import GacruxNoLegalPairing
from gacrux.pairingdutch import pairing_dutch
from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json

from tournaments.systems import trf
from tournaments.systems.records import Event, Pair, Round, System


class TieBreak(StrEnum):
    DIRECT_ENCOUNTER = "direct_encounter"
    BUCHHOLZ_CUT1 = "buchholz_cut1"
    BUCHHOLZ = "buchholz"
    SONNEBORN_BERGER = "sonneborn_berger"
    WINS = "wins"


_ACRONYMS = dict(zip(TieBreak, ("DE", "BH/C1", "BH", "SB", "WIN"), strict=True))


@dataclass(frozen=True, slots=True)
class Measure:
    """One tie-break for one player. A direct encounter's value is a place among the tied, or 0."""

    value: float
    by_round: tuple[float | None, ...]
    cut_round: int | None


class _Reader(trf2json):  # type: ignore[misc]
    """Its own looks through every game for each one that it reads: 5 s for 1,000 players."""

    def __init__(self) -> None:
        super().__init__()
        self._by_starter: defaultdict[tuple[int, int], list[Any]] = defaultdict(list)

    def append_result(self, results: list[Any], result: Any) -> Any:
        same = self._by_starter[result["round"], self.get_result_cid(result, "white")]
        if not same:
            results.append(result)
        return super().append_result(same, result)


def _read(event: Event, total_rounds: int) -> Any:
    # Without a start date it applies the newest tie-break rules.
    reader = _Reader()
    reader.parse_file(trf.write(event, heading=[f"142 {total_rounds}"]), 0)
    assert reader.get_status() == 0, reader.chessjson["status"]
    return reader.get_tournament(1)


def dutch_round(
    event: Event, *, total_rounds: int, absent: frozenset[int], top_seed_starts: bool
) -> Round | None:
    """None if the rules allow no pairing."""
    tournament = _read(event, total_rounds)
    for competitor in tournament["competitors"]:
        competitor["present"] = competitor["cid"] not in absent
    options = {"experimental": [], "verbose": 0, "top_color": "w" if top_seed_starts else "b"}
    try:
        brackets = pairing_dutch(tournament, len(event.rounds) + 1, options).compute_pairing(False)
    except GacruxNoLegalPairing:
        return None
    pairs = sorted((pair for each in brackets for pair in each["pairs"]), key=lambda p: p["board"])
    return tuple(Pair(p["w"], p["b"]) if p["b"] else Pair(p["w"], bye=1) for p in pairs)


@lru_cache(maxsize=8)
def berger_rounds(players: int) -> list[list[tuple[int, int]]]:
    """In an odd field, whoever meets `players + 1` rests."""
    rounds = bergertables(max(players, 3))["pairing"].values() if players > 2 else ()
    return [[(p["white"], p["black"]) for p in each.values()] for each in rounds] or [[(1, 2)]]


def measure(
    event: Event, order: tuple[TieBreak, ...]
) -> dict[int, tuple[int, dict[TieBreak, Measure]]]:
    """Each player's rank by points and then by `order`, with those tie-breaks."""
    played, round_robin = len(event.rounds), event.system is System.ROUND_ROBIN
    tournament = _read(event if played else replace(event, rounds=((),)), max(1, played))
    options = {
        "tiebreak": ["PTS", *(_ACRONYMS[each] for each in order)],
        "check": True,
        "unrated": None,
        "pre_determined" if round_robin else "swiss": True,
    }
    found = tiebreak(tournament, played, options).compute_tiebreaks(tournament, options)
    return {
        each["cid"]: (
            each["rank"],
            {
                name: _measure(name, details, played)
                for name, details in zip(order, each["tiebreakDetails"][1:], strict=True)
            },
        )
        for each in found["competitors"]
    }


def _measure(name: TieBreak, details: dict[str, Any], rounds: int) -> Measure:
    if name is TieBreak.DIRECT_ENCOUNTER:
        return Measure(float(details["val"]), (), None)
    parts = (details.get(str(number)) for number in range(1, rounds + 1))
    return Measure(
        float(details["val"]),
        tuple(None if part is None else float(part) for part in parts),
        next(iter(details.get("cut", ())), None),
    )
