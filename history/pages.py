"""One page of a player's games, and of their records. Both continue from an id, never an offset."""

import json
from dataclasses import dataclass, field

from django.db.models import Count, Q

from games.models import Game
from games.rules.protocol import Seat, other
from games.state import small_board
from history.models import Record, Result
from players.models import BotLevel, Player
from series.models import SeriesGame

GAMES_A_PAGE = 30
RECORDS_A_PAGE = 8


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
    """The games of one series that are on this page, and the score of all of it."""

    opponent: Player
    seat: Seat
    private: bool
    rows: list[Row] = field(default_factory=list)
    games: int = 0
    won: int = 0
    lost: int = 0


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

    groups: dict[int, SeriesGroup] = {}
    joined = shown.select_related("opponent", "game__in_series")
    for result in joined.defer("game__moves", "game__move_times"):
        game = result.game
        seat: Seat = 0 if game.player0_id == player.pk else 1
        # Such a game is open only to whoever has its link.
        private = not game.terms.listed and game.seat_of(viewer_id) is None
        group = SeriesGroup(result.opponent, seat, private)
        groups.setdefault(game.in_series.series_id, group).rows.append(Row(result, seat))
    _add_scores(groups)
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
    bots = Player.objects.filter(username__in=[f"bot:{level}" for level in BotLevel.values])
    records = Record.objects.filter(
        player=player, opponent__in=list(bots.values_list("pk", flat=True))
    )
    by_level = {r.opponent.bot_level: r for r in records.select_related("opponent") if r.opponent}
    return [by_level[level] for level in BotLevel.values if level in by_level]


def records_page(player: Player, *, before: int | None) -> tuple[list[Record], int | None]:
    """Records against people, the last played first, and where the next page begins."""
    records = Record.objects.filter(player=player).order_by("-latest")
    if before:
        records = records.filter(latest__lt=before)
    # The overall record and the bots' are among them, and are dropped below.
    spare = len(BotLevel) + 1
    ids = list(records.values_list("pk", flat=True)[: RECORDS_A_PAGE + spare + 1])
    found = Record.objects.filter(pk__in=ids).select_related("opponent").order_by("-latest")
    people = [record for record in found if record.opponent and not record.opponent.is_bot]
    shown = people[:RECORDS_A_PAGE]
    return shown, shown[-1].latest if len(people) > RECORDS_A_PAGE else None
