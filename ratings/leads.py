"""Play that a moderator might look into. A lead proves nothing, and nothing acts on one."""

import math
from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Avg, Count, QuerySet, Sum

from games.models import Game
from games.queries import GameQuerySet
from games.rules.protocol import SEATS
from players.models import Player
from ratings.models import Entry, SolverMatch

LOOK_BACK = timedelta(days=30)
SHOWN, MOST_EXAMINED = 50, 300

LEAST_WINS, ONE_SIDED = 5, 0.8
QUICK = timedelta(seconds=45)
NEW_ACCOUNT = timedelta(days=7)

LEAST_CHOICES, LEAST_EXCESS, LEAST_DEVIATIONS = 60, 0.15, 4
PEERS_WITHIN = 200
# Stands in for peers on a small site, as so many choices. A guess, on the high side.
USUAL_SHARE, USUAL_WEIGHT = 0.8, 200


@dataclass(frozen=True)
class Farming:
    winner: Player
    loser: Player
    games: list[Game]
    """The winner's wins."""
    played: int
    gained: int
    quick: int
    repeated: int
    """Wins with the very moves of an earlier one."""
    loser_is_new: bool
    loser_plays_no_others: bool

    @property
    def signs(self) -> int:
        """A friend who is simply stronger shows one at most."""
        mostly_quick = 2 * self.quick >= len(self.games)
        throwaway = self.loser_is_new and self.loser_plays_no_others
        return 2 * mostly_quick + 2 * (self.repeated > 1) + throwaway + self.loser_plays_no_others


def farming(now: datetime) -> list[Farming]:
    rated = Game.objects.filter(
        status=Game.Status.FINISHED,
        ended_at__gt=now - LOOK_BACK,
        rated_at__isnull=False,
        annulled=False,
    ).with_terms(in_school=False)
    wins, met, played = Counter[tuple[int, int]](), Counter[frozenset[int]](), Counter[int]()
    counted = rated.values_list("player0", "player1", "winner").annotate(games=Count("pk"))
    for *pair, winner, games in counted:
        met[frozenset(pair)] += games
        played.update(dict.fromkeys(pair, games))
        if winner is not None:
            wins[pair[winner], pair[1 - winner]] += games
    one_sided = [
        pair
        for pair, won in wins.most_common()
        if won >= max(LEAST_WINS, ONE_SIDED * met[frozenset(pair)])
    ]
    leads = (
        _farming(rated, pair, met[frozenset(pair)], played[pair[1]])
        for pair in one_sided[:MOST_EXAMINED]
    )
    found = [each for each in leads if each.signs >= 2 and each.winner.is_member]
    return sorted(found, key=lambda each: (-each.signs, -each.gained))[:SHOWN]


def _farming(rated: GameQuerySet, pair: tuple[int, int], met: int, losers_games: int) -> Farming:
    theirs = rated.between(*pair).with_players().order_by("ended_at")
    games = [each for each in theirs if each.winner == each.seat_of(pair[0])]
    winner, loser = sorted(map(games[0].player_at, SEATS), key=lambda each: each.pk != pair[0])
    entries = Entry.objects.filter(game__in=theirs, account__player=winner)
    return Farming(
        winner,
        loser,
        games,
        played=met,
        gained=sum(each.change for each in entries),
        quick=sum(map(_was_thrown, games)),
        repeated=len(games) - len({tuple(each.moves) for each in games}),
        loser_is_new=games[0].created_at - loser.created_at < NEW_ACCOUNT,
        loser_plays_no_others=met >= ONE_SIDED * losers_games,
    )


def _was_thrown(game: Game) -> bool:
    lasted = game.ended_at - game.started_at if game.ended_at and game.started_at else QUICK
    return game.ending != Game.Ending.PLAYED_OUT and lasted < QUICK


@dataclass(frozen=True)
class SolverLead:
    player: Player
    rating: int
    choices: int
    share: float
    peers_share: float
    games: QuerySet[SolverMatch]


def solver_matches(now: datetime) -> list[SolverLead]:
    studied = SolverMatch.objects.filter(choices__gt=0, game__ended_at__gt=now - LOOK_BACK)
    sums = {"usual": Avg("rating"), "made": Sum("choices"), "right": Sum("best")}
    rows = list(studied.values("player").annotate(**sums).values_list("player", *sums))
    leads = []
    for pk, rating, choices, best in rows:
        if choices < LEAST_CHOICES or best / choices < USUAL_SHARE:
            continue
        peers = [row for row in rows if row[0] != pk and abs(row[1] - rating) <= PEERS_WITHIN]
        usual = (sum(row[3] for row in peers) + USUAL_SHARE * USUAL_WEIGHT) / (
            sum(row[2] for row in peers) + USUAL_WEIGHT
        )
        by_chance = LEAST_DEVIATIONS * math.sqrt(usual * (1 - usual) / choices)
        if best / choices - usual >= max(LEAST_EXCESS, by_chance):
            games = studied.filter(player=pk).select_related("game").order_by("-pk")[:20]
            player = Player.objects.get(pk=pk)
            leads.append(SolverLead(player, round(rating), choices, best / choices, usual, games))
    return sorted(leads, key=lambda each: each.peers_share - each.share)[:SHOWN]
