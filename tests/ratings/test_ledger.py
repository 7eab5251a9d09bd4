"""Which games are rated, and what is written for them."""

import random
from functools import partial
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games import actions, hooks
from games.models import Game
from players import actions as players
from players.actions import create_guest, find_bot
from ratings.models import Entry, Rating
from tests.games.test_starting import search
from tests.members import ban, browser_of, member
from tests.ratings.scripted import annul, rated, rating_of, whole_ledger
from tests.scripted import T0, WON_GAMES, ScriptedGame, at, race, refused
from tests.tournaments.scripted import ScriptedEvent

pytestmark = pytest.mark.django_db
DAY_S = 24 * 60 * 60


@pytest.fixture
def pair():
    return member(), member()


@pytest.mark.parametrize("rules", ["mangala.1", "ttt.1", "four_in_a_row.1"])
def test_each_game_has_a_rating_of_its_own(pair, rules):
    rated(*pair, rules)
    assert [rating_of(each, rules) for each in pair] == [1741, 1259]
    assert (Rating.objects.count(), Entry.objects.count()) == (2, 2)


def test_the_lobby_rates_members_and_nobody_with_a_guest(pair):
    for each in (*pair, member(), create_guest()):
        search(each)
    assert [game.terms.rated for game in Game.objects.order_by("player0")] == [True, False]


def test_a_challenge_or_a_link_is_rated_only_if_it_says_so_and_then_has_no_take_backs(pair):
    browser, fields = browser_of(pair[0]), {"rules": "mangala.1", "clock": "none"}
    for path in (f"/games/new/?with={pair[1].pk}", "/games/new/?with=link", "/play/friend/"):
        for says in ("", "true"):
            page = browser.post(path, fields | {"rated": says}, follow=True)
            terms = page.context["game"].terms
            assert (terms.rated, terms.take_backs) == (bool(says), not says)
            assert ("· Rated" in page.text) == bool(says)
    with refused("no_favours"):
        rated(*pair, moves=2, winner=None).act(actions.ask_take_back, 0, take_backs=0)


def test_no_game_with_a_guest_or_a_bot_is_rated_even_after_signing_up(pair):
    rated(pair[0], find_bot(level="easy"))
    scripted = rated(pair[0], guest := create_guest(), moves=8, winner=None)
    member(guest=guest)
    scripted.act(actions.resign, 0)
    assert not Entry.objects.exists()


def test_very_short_and_aborted_games_are_not_rated_but_leaving_is(pair):
    rated(*pair, moves=5)
    actions.abort_game(game_id=rated(*pair, moves=8, winner=None).id, note="", now=T0)
    assert not Entry.objects.exists()
    rated(*pair, moves=6, winner=None).act(actions.leave, 0)
    assert [*map(rating_of, pair)] == [1259, 1741]


def test_a_pair_has_ten_rated_games_a_day_counting_those_under_way(pair):
    rated(*pair, moves=2)
    begun = [rated(*pair, "ttt.1", moves=None if n % 2 else 0, winner=None) for n in range(11)]
    assert [each.game.terms.rated for each in begun] == [True] * 10 + [False]
    assert rated(pair[0], member()).game.rated_at
    rematch = actions.challenge_again(previous=begun[-1].game, seat=0, starter=0, now=at(2 * DAY_S))
    assert ScriptedGame(rematch).accept(2 * DAY_S).game.terms.rated


def test_whoever_stops_moving_in_a_rated_game_loses_it_on_time(pair):
    stalled, unbegun = (rated(*pair, "ttt.1", moves=n, winner=None) for n in (1, 0))
    stalled.play("2358")
    assert (stalled.result_at(8 * DAY_S), unbegun.result) == (("on_time", 0), ("expired", None))
    assert rating_of(pair[1], "ttt.1") == 1259


def test_a_ban_ends_a_rated_game_as_a_loss(pair):
    rated(*pair, moves=6, winner=None)
    ban(pair[0].pk)
    assert [*map(rating_of, pair)] == [1259, 1741]


def test_a_tournament_is_rated_if_it_says_so_but_not_a_forfeit_or_a_seat_that_changed_hands():
    ScriptedEvent.on_screens(seated=[member(), member()]).start().play()
    assert not Entry.objects.exists()
    seated = [member() for _ in range(6)]
    event = ScriptedEvent.on_screens(6, seated=seated, rated=True).start()
    event.play("213416", board=2).enter("+-", board=2)
    event.hand_over(3, member())
    event.play(board=3).play(board=1)
    assert set(Rating.objects.values_list("player", flat=True)) == {seated[0].pk, seated[5].pk}


def test_a_tournament_can_be_seeded_by_rating():
    loser, newcomer, winner = seated = [member() for _ in range(3)]
    rated(winner, loser)
    event = ScriptedEvent.on_screens(3, seated=seated, seeded_by_rating=True).start()
    assert [event.player(seed) for seed in (1, 2, 3)] == [winner, newcomer, loser]


def test_annulling_refunds_and_undoing_that_restores(pair):
    rated(*pair)
    earlier = [each.stored for each in Rating.objects.order_by("player")]
    scripted = rated(*reversed(pair))
    later = [each.stored for each in Rating.objects.order_by("player")]
    for annulled, strengths, games in ((True, earlier, 1), (False, later, 2), (True, earlier, 1)):
        annul(scripted, annulled)
        for account, expected in zip(Rating.objects.order_by("player"), strengths, strict=True):
            assert (vars(account.stored), account.games) == (pytest.approx(vars(expected)), games)
    kinds = scripted.game.rating_entries.filter(account__player=pair[0]).order_by("at_ms")
    assert [each.kind for each in kinds] == ["game", "refund", "restored", "refund"]


def test_a_refund_leaves_later_games_as_they_were(pair):
    first = rated(*pair)
    rated(pair[1], third := member())
    before = rating_of(pair[1]), rating_of(third)
    annul(first)
    assert (rating_of(pair[1]), rating_of(third)) == (before[0] + 241, before[1])


def rebuild(*arguments):
    call_command("rebuild_ratings", *arguments, stdout=(said := StringIO()))
    return said.getvalue()


def test_a_rebuild_from_the_games_alone_gives_the_same_values():
    chance, people, games = random.Random(1), [member() for _ in range(5)], []
    old = rated(*people[:2], moves=2, winner=None)
    Game.objects.filter(pk=old.id).update(stored_terms={"format": 1})
    old.play(WON_GAMES["mangala.1"][2:])
    for _ in range(25):
        # Out of order, and many at one moment.
        when, rules = chance.randrange(4) * 40 * DAY_S, chance.choice(["mangala.1", "ttt.1"])
        games.append(
            rated(*chance.sample(people, 2), rules, when, moves=6 if rules[0] == "m" else None)
        )
        if chance.random() < 0.4:
            annul(again := chance.choice(games), not again.game.annulled)
    players.delete_account(player_id=people[0].pk, now=T0)
    for each in games[:8]:
        annul(each, not each.game.annulled)
    written = whole_ledger()
    assert not Entry.objects.filter(game=old.id).exists()
    assert rebuild("--check") == "Ratings: 8. Different from what was stored: 0.\n"

    Rating.objects.filter(player=people[1]).delete()
    with pytest.raises(CommandError, match="stored: 2"):
        rebuild("--check")
    Rating.objects.all().delete()
    rebuild()
    assert whole_ledger() == written


@pytest.mark.django_db(transaction=True)
def test_games_that_end_at_once_are_each_rated_once_and_in_turn():
    people = [member() for _ in range(3)]
    games = [rated(people[n % 3], people[(n + 1) % 3], moves=6, winner=None) for n in range(6)]
    endings = [partial(each.act, actions.resign, seat) for each in games for seat in (0, 1)]
    # The pool of connections has room for eleven besides the test's own.
    assert race(*endings[:-1]).count(None) == 6
    assert (Entry.objects.count(), {each.games for each in Rating.objects.all()}) == (12, {4})
    assert "stored: 0" in rebuild("--check")


def test_a_failure_while_a_game_ends_leaves_no_rating(pair, monkeypatch):
    scripted = rated(*pair, moves=6, winner=None)
    steps = hooks.game_ended.steps
    monkeypatch.setattr(hooks.game_ended, "steps", (*steps, lambda game: 1 / 0))
    with pytest.raises(ZeroDivisionError):
        scripted.act(actions.resign, 0)
    assert (scripted.game.status, Rating.objects.count()) == ("active", 0)
