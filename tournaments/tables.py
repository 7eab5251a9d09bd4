"""The standings, the schools' ranking, the cross-table and the bracket, as pages show them."""

from collections import defaultdict
from dataclasses import dataclass, replace

from players.typed_names import alphabetical, plain_key
from series.scoring import points_text
from tournaments.models import Entrant, Pairing, Tournament
from tournaments.sheet import RoundSheet, Sheet, Standing
from tournaments.systems import knockout
from tournaments.systems.ranking import ranked
from tournaments.systems.records import System

COUNTED_FOR_A_SCHOOL = 3
BRACKET_ROUNDS_SHOWN = 6


def categories(sheet: Sheet) -> list[str]:
    spellings = {plain_key(each.category): each.category for each in reversed(sheet.entrants)}
    return sorted(filter(None, spellings.values()), key=alphabetical)


def standings_in(sheet: Sheet, category: str) -> list[Standing]:
    """All of them, if `category` is empty."""
    if not category:
        return sheet.standings
    key = plain_key(category)
    theirs = [each for each in sheet.standings if plain_key(each.entrant.category) == key]
    return [replace(each, rank=rank) for rank, each in ranked(theirs, lambda each: each.rank)]


@dataclass(frozen=True)
class School:
    name: str
    rank: int
    points: float
    counted: list[Standing]
    players: int


def schools(sheet: Sheet, category: str = "") -> list[School]:
    """By their best few players' points, so that size alone wins nothing; then by their ranks."""
    members = defaultdict[str, list[Standing]](list)
    for each in standings_in(sheet, category):
        members[plain_key(each.entrant.school)].append(each)
    members.pop("", None)

    def points(team: list[Standing]) -> float:
        return sum(each.points for each in team[:COUNTED_FOR_A_SCHOOL])

    return [
        School(team[0].entrant.school, rank, points(team), team[:COUNTED_FOR_A_SCHOOL], len(team))
        for rank, team in ranked(members.values(), lambda team: (-points(team), team[0].rank))
    ]


def podium(sheet: Sheet, category: str = "") -> list[tuple[int, list[Standing]]]:
    """Each of the first three ranks that somebody holds, once the event is finished."""
    if sheet.tournament.state != Tournament.State.FINISHED:
        return []
    steps = defaultdict[int, list[Standing]](list)
    for each in standings_in(sheet, category):
        if each.rank <= 3 and each.entrant.name:
            steps[each.rank].append(each)
    return list(steps.items())


@dataclass(frozen=True)
class Meeting:
    """One entrant's side of a round. Without a pairing they sat it out."""

    round: RoundSheet
    entrant: Entrant
    pairing: Pairing | None

    @property
    def seat(self) -> int:
        return int(self.pairing is not None and self.pairing.b_id == self.entrant.pk)

    @property
    def opponent(self) -> Entrant | None:
        return (self.pairing.b, self.pairing.a)[self.seat] if self.pairing else None

    @property
    def points(self) -> float | None:
        if self.pairing is None or self.pairing.b_id is None:
            return float(self.pairing is not None and self.pairing.bye_point)
        return float(self.pairing.outcome.points[self.seat]) if self.pairing.outcome else None

    @property
    def score(self) -> str:
        """Its sets and its stones, this entrant's first."""
        sets, stones = (self.pairing.sets, self.pairing.stones) if self.pairing else (None, None)
        scores = [sets if sets and sum(sets) > 1 else None, stones]
        mine_first = (each[::-1] if self.seat else each for each in scores if each)
        return " · ".join("–".join(map(points_text, each)) for each in mine_first)

    @property
    def forfeit(self) -> bool:
        return bool(self.pairing and self.pairing.outcome and not self.pairing.outcome.played)


def meeting(round_sheet: RoundSheet, entrant: Entrant) -> Meeting:
    return Meeting(round_sheet, entrant, round_sheet.by_entrant.get(entrant.pk))


def by_name(sheet: Sheet, round_sheet: RoundSheet) -> list[Meeting]:
    paired = (each for each in sheet.entrants if each.pk in round_sheet.by_entrant)
    return [meeting(round_sheet, each) for each in sorted(paired, key=alphabetical)]


@dataclass(frozen=True)
class CrossRow:
    """Rows and opponents have one numbering: their lines in the standings."""

    line: int
    standing: Standing
    cells: list[tuple[int | None, list[Meeting]]]


def cross_table(sheet: Sheet, shown: list[Standing]) -> list[CrossRow]:
    """A cell for each round of a Swiss event, and for each opponent in a round robin."""
    lines = {each.entrant.pk: line for line, each in enumerate(sheet.standings, start=1)}
    rows = []
    for standing in shown:
        met = [meeting(each, standing.entrant) for each in sheet.rounds]
        cells = [(lines[each.opponent.pk] if each.opponent else None, [each]) for each in met]
        if sheet.tournament.system is System.ROUND_ROBIN:
            cells = [(at, [m for line, (m,) in cells if line == at]) for at in lines.values()]
        rows.append(CrossRow(lines[standing.entrant.pk], standing, cells))
    return rows


@dataclass(frozen=True)
class BracketSlot:
    pairing: Pairing | None
    # Those who have won through to it, while its round is still to be paired.
    waiting: list[Entrant | None]


@dataclass(frozen=True)
class BracketColumn:
    number: int
    slots: list[BracketSlot]


def bracket_parts(sheet: Sheet) -> int:
    """A large bracket is shown in parts of 64 players, and then the rounds that join those."""
    beyond = knockout.rounds_for(len(sheet.entrants)) - BRACKET_ROUNDS_SHOWN
    return 2**beyond + 1 if beyond > 0 else 1


def bracket(sheet: Sheet, part: int) -> list[BracketColumn]:
    """`part` counts from 0."""
    total = knockout.rounds_for(len(sheet.entrants))
    first, last = 1, min(total, BRACKET_ROUNDS_SHOWN)
    if part and part == bracket_parts(sheet) - 1:
        first, last, part = last + 1, total, 0
    placed = {(each.number, p.place): p for each in sheet.rounds for p in each.pairings}

    def slot(number: int, place: int) -> BracketSlot:
        before = (placed.get((number - 1, 2 * place + side)) for side in (0, 1))
        return BracketSlot(placed.get((number, place)), [p.winner if p else None for p in before])

    return [
        BracketColumn(number, [slot(number, part * size + at) for at in range(size)])
        for number in range(first, last + 1)
        for size in [2 ** (last - number)]
    ]


def third_place(sheet: Sheet) -> Pairing | None:
    last_round = sheet.rounds[knockout.rounds_for(len(sheet.entrants)) - 1 :]
    return next(
        (p for r in last_round for p in r.pairings if p.place == knockout.THIRD_PLACE), None
    )
