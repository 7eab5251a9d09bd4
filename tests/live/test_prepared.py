from datetime import timedelta

import pytest
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from games.models import Game
from live.prepared import prepared, prepared_update
from players.models import Player
from tests.scripted import T0, ScriptedGame, at

pytestmark = pytest.mark.django_db


def games_of(player_ids, since, but_for):
    theirs = Q(player0__in=player_ids) | Q(player1__in=player_ids)
    games = Game.objects.filter(theirs, started_at__gte=since, stored_terms__at_leisure=False)
    return games.exclude(pk__in=but_for).order_by("pk")


SHAPES = {
    "instances": lambda games: games.with_players(),
    "deferred": lambda games: games.only("moves", "started_at"),
    "dictionaries": lambda games: games.values("moves", "started_at"),
    "tuples": lambda games: games.values_list("started_at", "player0__kind")[:2],
    "flat": lambda games: games.values_list("moves", flat=True),
}


def plain(row):
    if isinstance(row, Game):
        return row.pk, row.moves, row.started_at, row.player0.username
    return row


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_rows_are_the_orms_for_any_arguments(shape):
    games = [ScriptedGame.start().play(str(pit)) for pit in range(1, 6)]
    ids, query = [g.player_ids[0] for g in games], prepared(lambda *a: shape(games_of(*a)))
    lengths = set()
    for count in (5, 0, 1, 3, 4):
        for since, but_for in ((T0, []), (at(1), []), (T0, {games[1].id})):
            arguments = ([*ids[:count], None], since, but_for)
            rows = query(*arguments)
            assert [*map(plain, rows)] == [*map(plain, shape(games_of(*arguments)))]
            lengths.add(len(rows))
    assert lengths >= {0, 1, 2}


def test_function_runs_only_when_a_size_is_new():
    sizes = []

    @prepared
    def players(ids):
        sizes.append(len(ids))
        return Player.objects.filter(pk__in=ids)

    for count in (3, 4, 3, 5, 8):
        players(range(count))
    assert sizes == [4, 4, 8, 8]


@pytest.mark.parametrize("since", [lambda now: now - timedelta(days=1), lambda now: timezone.now()])
def test_query_that_would_keep_a_stale_value_is_refused(since):
    with pytest.raises(TypeError, match="computes with an argument, or reads the time"):
        prepared(lambda now: Game.objects.filter(started_at__gt=since(now)))(T0)


@pytest.mark.django_db(transaction=True)
def test_lock_needs_a_transaction_every_time():
    lock = prepared(lambda pk: Player.objects.select_for_update().filter(pk=pk))
    with transaction.atomic():
        assert lock(1_000_000) == []
    with pytest.raises(AssertionError):
        lock(1_000_000)


def test_update_changes_what_the_orm_would():
    @prepared_update
    def add(game_id, more, paused, absent_since):
        games = Game.objects.filter(pk=game_id, paused=paused, absent_since=absent_since)
        return games, {"version": F("version") + more}

    one, another = ScriptedGame.start(), ScriptedGame.start()
    before = one.game.version
    tries = [(3, False, None), (4, False, None), (9, True, None), (9, False, T0)]
    assert [add(one.id, *each) for each in tries] == [1, 1, 0, 0]
    assert (one.game.version, another.game.version) == (before + 7, before)
