"""The one browser test that CI runs on both ways of running."""

import pytest

from tests.browser.tabs import play_moves, seat_friends
from tests.clients import SHORT_GAME


@pytest.mark.service_worker
def test_two_friends_play_a_whole_game(site, person):
    seats = seat_friends(person(site.url), person(site.url))
    starter = seats[0].to_move
    play_moves(seats, starter, SHORT_GAME)
    seats[starter].sees("You won!", "#result")
    seats[1 - starter].sees(f"{seats[starter].name} won", "#result")
