"""One page of a player's games, and of their records. Both continue from an id, never an offset."""

import json
from dataclasses import dataclass, field

from django.db.models import Count, Q

from bots.levels import LEVELS_OF
from games.models import Game
from games.rules.protocol import Seat, other
from games.state import small_board
from history.models import Record, Result
from live.wire import Message
from players.models import Player, bot_username
from series.match_states import matches_of
from series.models import Match, SeriesGame
from series.scoring import points_text

GAMES_A_PAGE = 30
RECORDS_A_PAGE = 8
_BOTS = [bot_username(level, key) for key, levels in LEVELS_OF.items() for level in levels]


@dataclass(frozen=True)
class Row:
    result: Result
    seat: Seat

    @property
    def stores(self) -> str:
        score = self.result.game.score
        return f"{score[self.seat]}–{score[other(self.seat)]}" if score else ""

    @property
    def board(self) -> str:
        return json.dumps(small_board(self.result.game, self.seat))


@dataclass
class SeriesGroup:
    """The games of one match or series that are on this page, and the score of all of it."""

    series_id: int
    match: Message | None
    opponent: Player
    seat: Seat
    private: bool
    rows: list[Row] = field(default_factory=list)
    games: int = 0
    won: int = 0
    lost: int = 0

    @property
    def score(self) -> str:
        if self.match is None:
            return f"{self.won} – {self.lost}"
        points = self.match["score"]
        return f"{points_text(points[self.seat])} – {points_text(points[other(self.seat)])}"

    @property
    def match_verdict(self) -> str:
        """One of `Result.Verdict`, or empty for a match that goes on."""
        if self.match is None or self.match["ending"] is None:
            return ""
        if self.match["ending"] == Match.Ending.STOPPED:
            return Result.Verdict.VOID
        verdicts = {self.seat: Result.Verdict.WON, None: Result.Verdict.DRAWN}
        return verdicts.get(self.match["winner"], Result.Verdict.LOST)


def games_page(
    player: Player, viewer_id: int | None, *, before: int | None, **filters: object
) -> tuple[list[SeriesGroup], int | None]:
    """The groups, newest first, and where the next page begins."""
    results = Result.objects.filter(player=player, **filters).order_by("-pk")
    if before:
        results = results.filter(pk__lt=before)
    # Ids first: with the joins, a planner may pick another index and sort all of a player's games.
    ids = list(results.values_list("pk", flat=True)[: GAMES_A_PAGE + 1])
    shown = Result.objects.filter(pk__in=ids[:GAMES_A_PAGE]).order_by("-pk")

    groups: dict[tuple[int, int | None], SeriesGroup] = {}
    joined = shown.select_related("opponent", "game__in_series")
    found = joined.defer("game__moves", "game__move_times")
    matches = matches_of(result.game for result in found)
    for result in found:
        game, place = result.game, result.game.in_series
        seat: Seat = 0 if game.player0_id == player.pk else 1
        # Such a game is open only to whoever has its link.
        private = not game.terms.listed and game.seat_of(viewer_id) is None
        group = SeriesGroup(place.series_id, matches.get(game.pk), result.opponent, seat, private)
        groups.setdefault((place.series_id, place.match_id), group).rows.append(Row(result, seat))
    _add_scores({group.series_id: group for group in groups.values() if group.match is None})
    return list(groups.values()), ids[GAMES_A_PAGE - 1] if len(ids) > GAMES_A_PAGE else None


def _add_scores(groups: dict[int, SeriesGroup]) -> None:
    wins = {
        f"wins{seat}": Count("pk", filter=Q(game__winner=seat, game__annulled=False))
        for seat in (0, 1)
    }
    series_games = SeriesGame.objects.filter(series__in=groups).exclude(
        game__ending__in=["", Game.Ending.ABORTED]
    )
    for row in series_games.values("series").annotate(games=Count("pk"), **wins):
        group = groups[row["series"]]
        group.games = row["games"]
        group.won, group.lost = row[f"wins{group.seat}"], row[f"wins{other(group.seat)}"]  # type: ignore[literal-required]


def record_against(player_id: int, opponent_id: int | None) -> Record:
    return Record.objects.filter(player=player_id, opponent=opponent_id).first() or Record()


def bot_records(player: Player) -> list[Record]:
    """Game by game, from the gentlest bot."""
    bots = Player.objects.filter(username__in=_BOTS).in_bulk()
    found = list(Record.objects.filter(player=player, opponent__in=list(bots)))
    for record in found:
        record.opponent = bots[record.opponent_id]
    return sorted(found, key=lambda record: _BOTS.index(bots[record.opponent_id].username))


def records_page(player: Player, *, before: int | None) -> tuple[list[Record], int | None]:
    """Records against people, the last played first, and where the next page begins."""
    records = Record.objects.filter(player=player).order_by("-latest")
    if before:
        records = records.filter(latest__lt=before)
    # The overall record and the bots' are among them, and are dropped below.
    spare = len(_BOTS) + 1
    ids = list(records.values_list("pk", flat=True)[: RECORDS_A_PAGE + spare + 1])
    found = Record.objects.filter(pk__in=ids).select_related("opponent").order_by("-latest")
    people = [record for record in found if record.opponent and not record.opponent.is_bot]
    shown = people[:RECORDS_A_PAGE]
    return shown, shown[-1].latest if len(people) > RECORDS_A_PAGE else None
