"""Wins as a device may hold them for months. A change to the bots must leave them acceptable."""

from dataclasses import asdict

from bots.offline import OfflineGame

WINS = {
    "1": OfflineGame(13, 13005, 1, "55552634663342552663"),
    "easy": OfflineGame(2, 2011, 1, "1465166256563346644565"),
    "medium": OfflineGame(5, 5023, 1, "5545416365444532625266"),
    "4": OfflineGame(16, 16001, 1, "55445616565324231635652664"),
    "5": OfflineGame(18, 18009, 1, "64153244664643125635263646265"),
}


def win(level, **changes):
    return {"kind": "win", **asdict(WINS[level]), **changes}
