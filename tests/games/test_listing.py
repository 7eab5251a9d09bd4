import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import actions
from games.actions.starting import game_that_holds
from games.feeds import listing
from games.models import Game
from games.rules.mangala import MANGALA
from games.rules.protocol import replay
from tests.javascript import node
from tests.scripted import ScriptedGame

BY_2, BY_6, BY_16 = (
    "4246263542266365243435562536641455646",
    "543626524336635352466616524",
    "4456346364656524643",
)


def finished(moves, **options):
    return ScriptedGame.start(**options).play(moves).id


@pytest.mark.django_db
def test_notable_games_are_the_closest_between_people_and_only_while_none_is_live():
    wide, closest, close = finished(BY_16), finished(BY_2), finished(BY_6)
    with_bot, annulled = Game.objects.get(pk=finished(BY_2)), finished(BY_2)
    terms = with_bot.stored_terms | {"bot_seat": 1}
    Game.objects.filter(pk=with_bot.pk).update(stored_terms=terms)
    Game.objects.filter(pk=annulled).update(annulled=True)
    finished(BY_2, kind="friend")
    ScriptedGame.start().play("11").act(actions.resign, 0)
    assert [game["id"] for game in listing()["notable"]] == [closest, close, wide, with_bot.pk]
    ScriptedGame.start()
    assert listing()["notable"] == []


def test_example_game_ends_as_it_says():
    example = node.run("watch/choice.js", "({ EXAMPLE }) => EXAMPLE")
    end = replay(MANGALA, MANGALA.start(example["starter"]), example["moves"]).position
    assert (end.side, [end.board[6], end.board[13]]) == (None, example["score"])
    assert example["score"][example["outcome"]["winner"]] > 24


def test_live_games_are_featured_before_notable_ones_which_take_turns():
    cases = [("ab", "", None), ("ab", "", "a"), ("a", "x", "a"), ("", "xy", "x"), ("", "xy", "y")]
    chosen = node.run(
        "watch/choice.js",
        """({ toFeature }, cases) => cases.map(([live, notable, after]) => {
          const games = (ids) => [...ids].map((id) => ({ id }));
          return toFeature({ live: games(live), notable: games(notable) }, after).id;
        })""",
        cases,
    )
    assert chosen == ["a", "b", "x", "y", "x"]


@pytest.mark.django_db
@pytest.mark.one_database
@pytest.mark.skipif(connection.vendor != "sqlite", reason="reads SQLite's plan")
def test_finding_a_players_clocked_game_reads_none_of_their_finished_ones():
    with CaptureQueriesContext(connection) as made:
        game_that_holds(1)
    plans = (connection.cursor().execute(f"EXPLAIN QUERY PLAN {each['sql']}") for each in made)
    plan = " ".join(step[-1] for each in plans for step in each.fetchall())
    indexes = set(re.findall(r"(?:SEARCH|SCAN) \w+(?: USING INDEX (\w+))?", plan))
    assert indexes == {"games_by_status", "breaks"}, plan
