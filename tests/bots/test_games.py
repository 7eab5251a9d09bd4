import asyncio
import os
import random
import signal

import pytest

from bots import pool
from bots.actions import start_bot_game
from bots.levels import LEVELS
from bots.review.findings import ReviewStage, Study
from bots.runner import overdue_turns
from games import actions
from games.clock import TIME_CONTROLS
from games.models import Game
from games.state import game_state
from players.actions import create_guest, find_bot
from tests.bots.processes import is_running, needs_proc, thinkers
from tests.clients import SHORT_GAME
from tests.commands import MANGALA
from tests.scripted import T0, ScriptedGame, at, refused
from tests.servers import eventually


def bot_game(starter):
    players = create_guest(), find_bot(level="easy")
    control = TIME_CONTROLS["5+3"]
    return ScriptedGame(
        actions.start_game(
            players=players, kind="bot", time_control=control, starter=starter, now=T0
        )
    )


@pytest.mark.django_db
@pytest.mark.parametrize("level", LEVELS)
def test_each_game_draws_and_stores_a_strength_within_its_level(level):
    player = create_guest()
    for _ in range(25):
        start_bot_game(player=player, level=level, time_control=None, now=T0)
    strengths = set(Game.objects.values_list("bot_seat__strength", flat=True))
    assert len(strengths) >= min(2, len(LEVELS[level]))
    assert strengths <= set(LEVELS[level])


@pytest.mark.django_db
def test_bot_game_is_neither_aborted_nor_lost_by_absence_nor_drawn_by_agreement():
    scripted = bot_game(starter=0)
    assert scripted.result_at(3600) == ("", None)
    scripted.play("11", 3600).set_online(0, False, 3600)
    with refused("bot_plays_on"):
        scripted.act(actions.offer_draw, 0, 3600)
    assert scripted.result_at(3900) == ("", None)
    assert scripted.result_at(3904.5) == ("on_time", 1)


@pytest.mark.django_db
def test_players_clock_waits_until_all_the_bots_sowings_have_been_shown():
    scripted = bot_game(starter=0).play("141", 10)
    assert (scripted.game.turn, scripted.game.running_clock.starts_at) == (0, at(17.5))


@pytest.mark.django_db
def test_a_bot_that_waits_for_a_worker_loses_no_time_and_never_the_game():
    scripted = bot_game(starter=0).play("111", 10)
    assert (scripted.game.turn, game_state(scripted.game)["clock"]["starts_at"]) == (1, None)
    assert scripted.result_at(900) == ("", None)
    assert scripted.play("2", 900).game.remaining1_ms == 303_000
    assert scripted.game.running_clock.starts_at == at(903)


@pytest.mark.slow
def test_a_review_goes_on_while_a_bot_is_always_waiting(monkeypatch):
    monkeypatch.setattr(pool._bots, "waiting", 1)
    try:
        study = asyncio.run(pool.review(Study(SHORT_GAME, first_ply=len(SHORT_GAME))))
    finally:
        pool._reviews.stop()
    assert (study.stage, study.findings[0].result) == (ReviewStage.DONE, 1)


@pytest.mark.django_db
def test_unanswered_turn_is_found_in_the_database():
    due, _ = bot_game(starter=1), bot_game(starter=0)
    assert overdue_turns(now=at(1)) == []
    assert overdue_turns(now=at(3)) == [(due.id, 0)]


def play_to_the_end(socket):
    rng, played = random.Random(1), -1
    while True:
        state = socket.latest(
            "game", lambda s, seen=played: s["turn"] != 1 and len(s["moves"]) > seen
        )
        if state["outcome"]:
            return state
        played = len(state["moves"])
        move = rng.choice(state["legal"])
        assert socket.ask("move", game=state["id"], ply=played, move=move) is None


@pytest.mark.parametrize("level", ["1", "easy", "medium", "hard", "perfect"])
def test_whole_game_against_the_bot(site, visit, level):
    player = visit(site)
    state = play_to_the_end(player.connect(watch=player.start("/play/bot/", level=level)))
    assert (state["outcome"]["ending"], sum(state["score"])) == ("played_out", 48)
    assert state["seats"][1]["player"]["level"] == level


@needs_proc
@pytest.mark.one_database
@pytest.mark.slow
def test_bot_survives_its_workers_death_and_no_worker_survives_the_servers(new_site, visit):
    site = new_site(command=MANGALA)
    os.kill(thinkers(site.server)[0], signal.SIGKILL)
    player = visit(site)
    assert play_to_the_end(player.connect(watch=player.start("/play/bot/")))["outcome"]
    workers = thinkers(site.server)
    assert workers
    site.server.kill()
    eventually(lambda: not any(map(is_running, workers)))
