import html
import importlib
import json
import random
import re

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.apps import apps
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from bots.actions import start_bot_game
from games import actions
from games.models import Game
from games.state import game_state
from history import export
from history.models import Result
from history.pages import record_against
from players.actions import create_guest, merge_guest
from tests.clients import SHORT_GAME, friend_game, play
from tests.commands import ask as ask_command
from tests.games.test_starting import start
from tests.members import browser_of, member
from tests.scripted import T0, WON_GAMES, ScriptedGame
from tests.series.rematches import finished, rematch, strip


def lost_to(player, opponent):
    scripted = ScriptedGame(start(player, opponent, None))
    scripted.act(actions.resign, 0)
    return scripted


def listed(response):
    return [[row.result.game_id for row in group.rows] for group in response.context["groups"]]


@pytest.mark.django_db
def test_games_are_grouped_by_series_newest_first_and_can_be_filtered():
    first = finished(loser=1)
    me, opponent = first.game.players
    second = rematch(first)
    second.act(actions.resign, 0)
    bot = ScriptedGame(start_bot_game(player=me, level="hard", time_control=None, now=T0))
    bot.act(actions.resign, 0)
    client = browser_of(me)
    page = client.get("/history/")
    assert listed(page) == [[bot.id], [second.id, first.id]]
    assert "Series 1 – 1 · 2 games" in page.text
    assert f'href="/game/{first.id}/#replay"' in page.text
    assert [(str(r.opponent), str(r)) for r in page.context["bot_records"]] == [
        ("Bot · Hard", "0–0–1")
    ]
    assert [(r.opponent, str(r)) for r in page.context["records"]] == [(opponent, "1–0–1")]
    assert listed(client.get("/history/?verdict=won")) == [[first.id]]
    assert listed(client.get("/history/?kind=bot&verdict=lost")) == [[bot.id]]
    assert listed(client.get(f"/history/?opponent={opponent.pk}&verdict=lost")) == [[second.id]]
    assert "No games match" in client.get("/history/?verdict=drawn").text


def one_of_each(me):
    return {
        key: ScriptedGame.challenge(key, players=(me, create_guest())).accept().play(moves).game
        for key, moves in WON_GAMES.items()
    }


@pytest.mark.django_db
def test_each_game_has_a_filter_and_a_small_board_that_needs_none_of_its_moves():
    me = create_guest()
    client = browser_of(me)
    for key, game in one_of_each(me).items():
        with CaptureQueriesContext(connection) as queries:
            page = client.get(f"/history/?rules={key}&kind=challenge")
        assert not any('"moves"' in query["sql"] for query in queries)
        assert listed(page) == [[game.id]]
        assert f'value="{key}" checked' in page.text
        (board,) = re.findall(r'data-board="([^"]+)"', page.text)
        assert json.loads(html.unescape(board)) == {
            "rules": key,
            "position": game_state(game)["position"],
            "starter": game.starter,
            "seat": 0,
        }
        assert listed(client.get(f"/history/?rules={key}&kind=bot")) == []
    assert "data-board" not in Client().get(me.get_absolute_url()).text


@pytest.mark.django_db
def test_migrations_give_old_games_what_the_actions_give_new_ones():
    def stored():
        games = Game.objects.exclude(pk=damaged.id).values_list("pk", "position")
        return dict(games), dict(Result.objects.values_list("pk", "rules_key"))

    one_of_each(create_guest())
    ScriptedGame.challenge("chess.1")
    damaged = ScriptedGame.start().play("1")
    Game.objects.filter(pk=damaged.id).update(moves=["9"])
    wanted = stored()
    Game.objects.update(position=None)
    Result.objects.update(rules_key="mangala.1")
    importlib.import_module("games.migrations.0007_position").replay_games(apps, None)
    importlib.import_module("history.migrations.0003_rules").copy_rules(apps, None)
    assert (stored(), damaged.game.position) == (wanted, None)


@pytest.mark.django_db
@pytest.mark.parametrize(
    "query", ["verdict=x", "rules=go.1", "before=-1", f"opponent={10**30}", "kind=%00"]
)
def test_bad_filter_is_refused(query):
    assert browser_of(create_guest()).get(f"/history/?{query}").status_code == 400


@pytest.mark.django_db
def test_profile_is_public_but_gives_away_no_friend_games_link():
    lobby = finished()
    host, stranger = lobby.game.player0, lobby.game.player1
    friend = create_guest()
    private = ScriptedGame(
        actions.start_game(players=(host, friend), kind="friend", time_control=None, now=T0)
    )
    private.act(actions.resign, 0)
    url = host.get_absolute_url()
    for viewer, sees_link in (
        (Client(), False),
        (browser_of(stranger), False),
        (browser_of(friend), True),
    ):
        page = viewer.get(url).text
        assert (lobby.id in page, private.id in page) == (True, sees_link)


@pytest.mark.django_db
def test_pages_cover_every_game_and_opponent_once_in_a_fixed_number_of_queries():
    me = create_guest()
    client = browser_of(me)

    def queries():
        with CaptureQueriesContext(connection) as captured:
            client.get("/history/")
        return len(captured)

    def against_bot():
        ScriptedGame(start_bot_game(player=me, level="easy", time_control=None, now=T0)).act(
            actions.resign, 0
        )

    against_bot()
    games = [lost_to(me, create_guest()).id]
    few = queries()
    for _ in range(35):
        games.append(lost_to(me, create_guest()).id)
        against_bot()
    assert queries() == few

    def walk(path, parameter, onward, items):
        found, cursor = [], ""
        while cursor is not None:
            page = client.get(f"{path}&{parameter}={cursor}")
            found, cursor = found + items(page), page.context[onward]
        return found

    assert walk("/history/?kind=lobby", "before", "older", listed) == [[pk] for pk in games[::-1]]
    opponents = walk("/history/?", "records", "more_records", lambda page: page.context["records"])
    assert len({record.opponent_id for record in opponents}) == len(opponents) == 36


@pytest.mark.django_db
def test_annulment_takes_a_game_out_of_scores_and_records_and_can_be_undone():
    scripted = finished(loser=1)
    winner, loser = scripted.player_ids

    def standing():
        records = [record_against(winner, None), record_against(loser, winner)]
        return strip(scripted)["score"], [str(record) for record in records]

    actions.set_annulled(game_id=scripted.id, annulled=True, note="Cheating", now=T0)
    assert standing() == ([0, 0], ["0–0–0", "0–0–0"])
    assert scripted.result == ("resigned", 0)
    actions.set_annulled(game_id=scripted.id, annulled=False, note="", now=T0)
    assert standing() == ([1, 0], ["1–0–0", "0–0–1"])


@pytest.mark.django_db
def test_records_equal_a_count_of_the_games_after_any_mix_of_events():
    rng = random.Random(5)
    members, guests = [member() for _ in range(2)], [create_guest() for _ in range(4)]
    for round_ in range(60):
        scripted = ScriptedGame(start(*rng.sample(members + guests, 2), None))
        if rng.random() < 0.2:
            actions.abort_game(game_id=scripted.id, note="x", now=T0)
            continue
        for action, seat in rng.choice(
            [[(actions.resign, 0)], [(actions.offer_draw, 0), (actions.offer_draw, 1)]]
        ):
            scripted.act(action, seat)
        if rng.random() < 0.2:
            actions.set_annulled(game_id=scripted.id, annulled=True, note="x", now=T0)
        if round_ % 7 == 0:
            merge_guest(guest_id=rng.choice(guests).pk, member_id=rng.choice(members).pk, now=T0)
    games = [game for game in Game.objects.all() if game.has_result and not game.annulled]
    for player in members + guests:
        for opponent in [None, *(other.pk for other in members + guests if other != player)]:
            theirs = [
                g for g in games if player.pk in g.player_ids and opponent in [None, *g.player_ids]
            ]
            won = sum(game.winner == game.seat_of(player.pk) for game in theirs)
            drawn = sum(game.winner is None for game in theirs)
            counted = f"{won}–{drawn}–{len(theirs) - won - drawn}"
            assert str(record_against(player.pk, opponent)) == counted


def test_download_has_my_games_in_a_form_that_the_replay_command_reads(site, visit):
    host = visit(site)
    game, seats = friend_game(host, visit(site))
    state = play(seats, SHORT_GAME)
    (line,) = map(json.loads, host.get("/history/download/").splitlines())
    assert (line["format"], line["id"], line["my_seat"]) == ("mangala-games.1", game, 0)
    assert ask_command(["replay"], [line]) == [{"board": state["position"]["board"], "side": None}]


@pytest.mark.django_db(transaction=True)
def test_download_has_running_games_last_and_one_that_ends_meanwhile_once(monkeypatch):
    monkeypatch.setattr(export, "CHUNK", 1)
    me = create_guest()
    ending, running, over = (
        ScriptedGame(start(me, create_guest(), None)).play("11") for _ in range(3)
    )
    over.act(actions.resign, 0)
    actions.invite_friend(host=me, time_control=None, now=T0)
    response = browser_of(me).get("/history/download/", headers={"Accept-Encoding": "gzip"})

    async def read():
        parts = aiter(response.streaming_content)
        first = await anext(parts)
        await sync_to_async(ending.act)(actions.resign, 1)
        return b"".join([first, *[part async for part in parts]])

    lines = [json.loads(line) for line in async_to_sync(read)().splitlines()]
    fields = ("status", "moves", "ending", "winner")
    assert (len(lines), lines[0]["id"]) == (3, over.id)
    assert {line["id"]: [line[name] for name in fields] for line in lines} == {
        over.id: ["finished", "11", "resigned", 1],
        ending.id: ["finished", "11", "resigned", 0],
        running.id: ["active", "11", "", None],
    }
    boards = [answer["board"] for answer in ask_command(["replay"], lines)]
    assert boards == [[1, 5, 5, 5, 4, 4, 0] * 2] * 3
