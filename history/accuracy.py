"""A player's accuracy over their latest reviewed games, as the points of a chart."""

from dataclasses import dataclass
from statistics import fmean

from bots.models import Review
from bots.review.accuracy import accuracies
from bots.review.findings import ReviewStage, Study
from bots.review.verdicts import verdicts
from games.models import Game
from games.rules.mangala import MANGALA
from history.models import Result

# Reviews are looked for among this many games, so the page costs the same for everyone.
GAMES_SEARCHED = 200
POINTS = 20
WIDTH, HEIGHT = 600, 120


@dataclass(frozen=True)
class Point:
    game: Game
    percent: int


@dataclass(frozen=True)
class Chart:
    points: list[Point]
    """The oldest first. A game a step, since an evening's games would be one dot among months."""

    @property
    def mean(self) -> int:
        return round(fmean(point.percent for point in self.points))

    @property
    def places(self) -> list[tuple[float, float]]:
        step = WIDTH / len(self.points)
        return [
            (round(step * (index + 0.5), 1), round(HEIGHT * (100 - point.percent) / 100, 1))
            for index, point in enumerate(self.points)
        ]


def chart_of(player_id: int) -> Chart | None:
    results = Result.objects.filter(player=player_id, rules_key=MANGALA.key).order_by("-pk")
    game_ids = list(results.values_list("game", flat=True)[:GAMES_SEARCHED])
    done = Review.objects.filter(game__in=game_ids, line="", stage=ReviewStage.DONE)
    newest = sorted(done.values_list("game", flat=True), key=game_ids.index)[:POINTS]
    studies = dict(done.filter(game__in=newest).values_list("game", "study"))
    points = []
    for game in sorted(Game.objects.filter(pk__in=studies), key=lambda g: -game_ids.index(g.pk)):
        study = Study.from_stored(studies[game.pk])
        if mine := accuracies(study, verdicts(study))[game.seat_of(player_id) != game.starter]:
            points.append(Point(game, mine.percent))
    return Chart(points) if points else None
