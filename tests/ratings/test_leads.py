import random

import pytest

from bots.choice import choose_pit
from bots.levels import LEVELS
from bots.review.matching import best_choices
from bots.rows import pack, stones_in_row
from players.models import Player
from ratings import leads, studying
from ratings.models import SolverMatch
from scripts.bench_bots import play_game
from tests.bots.conftest import solver, table_file  # noqa: F401
from tests.members import browser_of, member, moderator
from tests.ratings.scripted import annul, rated
from tests.scripted import T0, at

pytestmark = pytest.mark.django_db
PAGE = "/admin/ratings/rating/leads/"


def test_quick_one_sided_games_are_a_lead_and_an_even_or_annulled_rivalry_is_not():
    farmer, fodder, rivals, forgiven = member(), member(), [member(), member()], member()
    for number in range(6):
        rated(farmer, fodder, moves=6)
        rated(*rivals, moves=6, winner=number % 2)
        annul(rated(forgiven, rivals[0], moves=6))
    (lead,) = leads.farming(T0)
    assert (lead.winner, lead.loser, lead.played, lead.quick) == (farmer, fodder, 6, 6)
    assert (lead.repeated, lead.loser_plays_no_others) == (5, True)
    assert lead.gained == round(farmer.ratings.get().rating) - 1500
    assert leads.farming(at(31 * 24 * 60 * 60)) == []

    page = browser_of(moderator()).get(PAGE).text
    assert all(f"/admin/games/game/{game.pk}/change/" in page for game in lead.games)
    assert not Player.objects.exclude(banned_until=None).exists()


def test_a_moderator_reads_no_lead_about_themselves():
    farmer, fodder = moderator(), member()
    for _ in range(6):
        rated(farmer, fodder, moves=6)
    assert browser_of(farmer).get(PAGE).context["farming"] == []


def studied(player, best, choices=100, rating=1500):
    game = rated(player, member()).game
    studying._store(game, [(choices, best), (0, 0)])
    SolverMatch.objects.filter(game=game).update(rating=rating)
    return player


def test_matching_the_solver_is_a_lead_only_far_beyond_others_of_that_rating():
    for _ in range(5):
        studied(member(), 620, 1000)
        studied(member(), 950, 1000, rating=2300)
    suspect = studied(member(), 97)
    studied(member(), 97, rating=2300), studied(member(), 75), studied(member(), 20, choices=20)
    (lead,) = leads.solver_matches(T0)
    assert (lead.player, lead.share, round(lead.peers_share, 2)) == (suspect, 0.97, 0.63)
    assert "in 97 of every 100" in browser_of(moderator()).get(PAGE).text


def test_the_solver_matches_itself_and_not_a_beginner(solver):  # noqa: F811
    rng = random.Random(3)

    def copies(position):
        rows = pack(position.board, position.side)
        if stones_in_row(sum(rows)) > 30:
            return guesses(position)
        return str(solver.solve(*rows)[1][0] + 1)

    def guesses(position):
        return str(choose_pit(position.board, position.side, LEVELS["easy"][0], rng))

    games = [best_choices(play_game({0: guesses, 1: copies})[0], solver) for _ in range(4)]
    (choices, best), (their_choices, their_best) = (
        map(sum, zip(*seat, strict=True)) for seat in zip(*games, strict=True)
    )
    assert best < 0.8 * choices
    assert their_best >= 0.95 * their_choices > 10
